package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// GHC is too large to install for one test: go test ./cmd/rung -run Manual -haskell
var haskell = flag.Bool("haskell", false, "also compile and judge the manual's interpreter in Haskell")

// fromManual saves the manual's program in a language, and gives its path.
func fromManual(t *testing.T, language, file string) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/judge.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(manual), "```"+language+"\n")
	program, _, _ := strings.Cut(rest, "```")
	path := filepath.Join(t.TempDir(), file)
	if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func expectOutput(t *testing.T, want, command string, args ...string) {
	t.Helper()
	run := exec.Command(command, args...)
	run.Env = append(os.Environ(), "LC_ALL=C")
	if output, err := run.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func TestTheManualsInterpretersAreRight(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("Python is not installed, so the manual's interpreter was not judged")
	}
	expectOutput(t, "agrees with `lex` on all 10,000 programs",
		"rung", "judge", "--against", "lex", "--strict", "--as", "json", "--timeout", "60", "--", "python3", fromManual(t, "python", "lex.py"))
	if *haskell {
		source := fromManual(t, "haskell", "Lex.hs")
		expectOutput(t, "Linking", "ghc", source)
		expectOutput(t, "lazy host", "rung", "judge", "--against", "lex", "--", strings.TrimSuffix(source, ".hs"))
	}
}
