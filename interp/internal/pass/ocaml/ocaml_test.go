package ocaml_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/cases"
)

// ocaml is what the real OCaml prints for a program, which must end well and without a warning.
func ocaml(t *testing.T, program string) string {
	t.Helper()
	if _, err := exec.LookPath("ocaml"); err != nil {
		t.Skip("skipped: OCaml is not installed")
	}
	path := filepath.Join(t.TempDir(), "program.ml")
	if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "ocaml", path)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("ocaml: %v\n%s", err, &complaints)
	}
	return string(output)
}

func TestThePapersExampleInOCaml(t *testing.T) {
	for tags, want := range map[string]string{"all": "VInt 6\n", "needed": "6\n"} {
		program := stagetest.Program(t, interp.Request{Command: "stage", Lang: "staged", Source: stagetest.Paper, Tags: tags, As: "ocaml"})
		if strings.Contains(program, "VInt") != (tags == "all") {
			t.Errorf("with %s tags:\n%s", tags, program)
		}
		if got := ocaml(t, program); got != want {
			t.Errorf("with %s tags, OCaml printed %q, want %q", tags, got, want)
		}
	}
}

func TestAnIntegerTooBigForOCaml(t *testing.T) {
	if failure := interp.Do(t.Context(), stagetest.WithTags("4611686018427387904", "needed", "ocaml")).Error; failure == nil || failure.Kind != "limit" {
		t.Errorf("got %v, want a limit error", failure)
	}
	if got := ocaml(t, stagetest.Program(t, stagetest.WithTags("-4611686018427387904 + 4611686018427387903", "needed", "ocaml"))); got != "-1\n" {
		t.Errorf("OCaml printed %q", got)
	}
}

// inBatch makes a whole program one of many in a file, and names its error if it has one.
const inBatch = `let () = (try let module M = struct
%s
end in () with Failure _ -> print_endline "error type" | Division_by_zero -> print_endline "error division");
print_endline "=="
`

// asOCamlPrints is an answer as inBatch prints it.
func asOCamlPrints(answer cases.Answer, tags string) string {
	result := answer.Value
	switch {
	case answer.Kind != "":
		result = "error " + answer.Kind
	case result == "<function>":
		result = "<fun>"
	case tags == "needed":
	case result == "true" || result == "false":
		result = "VBool " + result
	case result[0] == '-':
		result = "VInt (" + result + ")"
	default:
		result = "VInt " + result
	}
	return answer.Output + result + "\n"
}

func TestOCamlAgrees(t *testing.T) {
	const batchSize = 100
	var tally stagetest.Tally
	for batch := range slices.Chunk(stagetest.TagSamples(stagetest.Programs(70)), batchSize) {
		var file strings.Builder
		var sent, want []string
		for _, program := range batch {
			answer := stagetest.Run(t, "full", program)
			if answer.Kind == "limit" {
				continue
			}
			tally.Add(answer)
			for _, tags := range []string{"all", "needed"} {
				text := stagetest.Program(t, stagetest.WithTags(program, tags, "ocaml"))
				fmt.Fprintf(&file, inBatch, text)
				sent, want = append(sent, program+"\n"+text), append(want, asOCamlPrints(answer, tags))
			}
		}
		got := strings.Split(ocaml(t, file.String()), "==\n")
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("%s\nOCaml printed %q, want %q", sent[i], got[i], want[i])
			}
		}
	}
	tally.Check(t)
}
