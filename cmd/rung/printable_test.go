package main

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"
)

func TestControlCharactersNeverReachATableOrADiagnostic(t *testing.T) {
	const text = "\"\x1b[2J\a\b\x7f\u009b\u202e\""
	for _, args := range [][]string{
		{"compare", "-e", "print " + text + "; " + text},
		{"compare", "-e", "error " + text},
		{"trace", "-e", "let s = " + text + " in print s; [s]"},
		{"derive", "-e", "let s = " + text + " in [s]"},
		{"run", "-e", "error " + text},
		{"run", "-e", "1 + " + text},
		{"run", text},
	} {
		output, _ := exec.CommandContext(t.Context(), "rung", args...).CombinedOutput()
		raw := strings.ContainsFunc(string(output), func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) })
		if raw || !strings.Contains(string(output), "[2J") {
			t.Errorf("%q wrote %q", args, output)
		}
	}
}
