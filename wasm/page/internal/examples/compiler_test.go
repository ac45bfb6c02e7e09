package examples

import (
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

func TestTheCompilersExamplesGetFasterOnTheProgramsThatTheyOpenWith(t *testing.T) {
	values := map[string]string{
		"compiler.example.paper": "VInt 6", "compiler.example.lex": "175",
		"compiler.example.while": "3628800", "compiler.example.pattern": "true",
	}
	for _, example := range (Group{Folder: "compiler", Titles: "compiler.example."}).Examples(message.English) {
		interpreter, known, input := example.Link["code"], example.Link["known"], example.Link["arguments"]
		compiler := succeed(t, interp.Request{Command: "annotate", Static: 1, Source: interpreter})
		compiled := succeed(t, interp.Request{Command: "stage", Source: *compiler.Program, Arguments: known})
		before, after := applied(t, interpreter, known+" "+input), applied(t, *compiled.Program, input)
		if compiler.Residual != nil || *before.Value != values[example.Title] || *after.Value != *before.Value || 3*after.Steps > 2*before.Steps {
			t.Errorf("%s: %s in %d steps against %s in %d, from\n%s", example.Title, *after.Value, after.Steps, *before.Value, before.Steps, *compiled.Program)
		}
	}
}
