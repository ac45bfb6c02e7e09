//go:build !unix

package foreign

import "os/exec"

func inOwnGroup(*exec.Cmd) {}

// killGroup ends only the process itself, since this system has no groups. It is no error if that has ended.
func killGroup(command *exec.Cmd) { _ = command.Process.Kill() }
