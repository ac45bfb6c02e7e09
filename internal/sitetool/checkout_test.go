package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Git for Windows converts line ends by default, which bash and the examples' first lines do not survive.
func TestCheckoutKeepsLineEndsWhereGitWouldConvertThem(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("Git is not installed")
	}
	const root = "../.."
	repository, checkout := t.TempDir(), t.TempDir()
	for _, args := range [][]string{{"init"}, {"add", "."}, {"checkout-index", "--all", "--prefix=" + checkout + "/"}} {
		options := []string{"-C", root, "--git-dir=" + repository, "--work-tree=.", "-c", "core.autocrlf=true", "-c", "core.safecrlf=false"}
		if log, err := exec.CommandContext(t.Context(), "git", append(options, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, log)
		}
	}
	copies, err := readFiles(checkout)
	if err != nil || copies["build.sh"] == nil {
		t.Fatalf("the checkout lacks build.sh: %v", err)
	}
	for name, copied := range copies {
		if original, err := os.ReadFile(filepath.Join(root, name)); err != nil || !bytes.Equal(copied, original) {
			t.Errorf("%s is changed by the checkout", name)
		}
	}
}
