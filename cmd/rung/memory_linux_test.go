package main

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestAnEndlessRecursionPeaksWithinTwiceTheMemoryLimit(t *testing.T) {
	const limitMiB = 128
	for _, c := range [][2]string{
		{"full", "letrec f n = 1 + f (n + 1) in f 0"},
		{"lexical/need", "letrec f n = f (n + 1) in f 0"},
		{"meta", "letrec f xs = f (1 :: xs) in f []"},
	} {
		run := exec.CommandContext(t.Context(), "rung", "run", "--max-memory", strconv.Itoa(limitMiB), "--lang", c[0], "-e", c[1])
		if said, _ := run.CombinedOutput(); !strings.Contains(string(said), "memory limit") {
			t.Fatalf("%s: %s", c[1], said)
		}
		if peakMiB := run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; peakMiB > 2*limitMiB {
			t.Errorf("%s peaks at %d MiB", c[1], peakMiB)
		}
	}
}
