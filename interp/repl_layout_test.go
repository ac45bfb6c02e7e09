package interp_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// publishedPrograms are the page's examples, and those blocks of the manual that run.
func publishedPrograms(t *testing.T) (programs []string) {
	t.Helper()
	fence := regexp.MustCompile("(?ms)^```(\\w*)[^\n]*\n(.*?)^```$")
	for _, pattern := range []string{"../docs/*.md", "../README.md", "../wasm/page/internal/examples/*/*.rung"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if filepath.Ext(file) == ".rung" {
				programs = append(programs, string(text))
			}
			for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
				programs = append(programs, block[2])
			}
		}
	}
	return programs
}

// The command line decides where an entry ends, but only this package can reach the generator.
func TestAProgramPipedIntoTheReplDoesWhatItDoesAsAFile(t *testing.T) {
	var programs []string
	for _, program := range publishedPrograms(t) {
		// A data declaration on meta hides the library's for the rest of the REPL.
		if strings.Contains(program, "#lang meta") {
			pipeIntoRepl(t, program)
		} else {
			programs = append(programs, program)
		}
	}
	for seed := range uint64(300) {
		// Line breaks, blank lines and comments in the source make fmt use its every layout.
		spacer := []string{" in ", " in\n", " in\n\n", " in -- why\n\n(* and\n\nhow *)\n"}[seed%4]
		program := strings.NewReplacer(" in ", spacer, "; ", ";"+spacer[3:], " | ", spacer[3:]+"| ").Replace(generate.Program(seed, generate.All))
		// A line break in a loop can make a syntax error of it.
		if formatted := interp.Do(t.Context(), interp.Request{Command: "fmt", Source: program, ASCII: seed%5 == 0}); formatted.Error == nil {
			programs = append(programs, *formatted.Program)
		}
	}
	if count := pipeIntoRepl(t, programs...); count < 400 {
		t.Errorf("only %d programs end in a value", count)
	}
}

// pipeIntoRepl sends one REPL those programs that end in a value, as they are and as fmt writes them, and counts them.
func pipeIntoRepl(t *testing.T, programs ...string) (count int) {
	t.Helper()
	var input strings.Builder
	var sent, want []string
	for _, program := range programs {
		if ran := interp.Do(t.Context(), interp.Request{Command: "run", Source: program, MaxSteps: new(int64(100_000))}); ran.Error == nil {
			for _, text := range []string{program, printed(t, interp.Request{Command: "fmt", Source: program})} {
				input.WriteString("#lang full\n" + text + "\n\"next\"\n")
				sent, want = append(sent, text), append(want, ran.Output+*ran.Value)
			}
		}
	}
	if count = len(sent); count == 0 {
		return 0
	}
	repl := exec.CommandContext(t.Context(), "go", "run", "../cmd/rung", "repl", "--json", "--readable=false")
	repl.Stdin = strings.NewReader(input.String())
	answers, err := repl.Output()
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for line := range bytes.Lines(answers) {
		var answer interp.Response
		switch err := json.Unmarshal(line, &answer); {
		case err != nil || answer.Error != nil:
			t.Fatalf("%s\ngave %s", sent[0], line)
		case answer.Value == nil:
			got += answer.Output
		case *answer.Value != `"next"`:
			got += answer.Output + *answer.Value
		case got != want[0]:
			t.Fatalf("%s\ngave %q, want %q", sent[0], got, want[0])
		default:
			got, sent, want = "", sent[1:], want[1:]
		}
	}
	if len(sent) > 0 {
		t.Errorf("%d programs got no answer, the first of them\n%s", len(sent), sent[0])
	}
	return count
}
