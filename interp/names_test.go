package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/lang/library"
)

// slice splits a text around a place.
func slice(text string, place interp.Place) (before, inside, after string) {
	offset := func(line, column int) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:line-1], "")) + len(string([]rune(lines[line-1])[:column-1]))
	}
	start, end := offset(place.Line, place.Column), offset(place.EndLine, place.EndColumn)
	return text[:start], text[start:end], text[end:]
}

func TestEveryNameOfTheLibraryHasHelpAndADefinition(t *testing.T) {
	for _, name := range append(library.Names(), "Just", "ExprLam") {
		request := interp.Request{Command: "names", Lang: "meta", Source: name, Line: 1, Column: 1, UI: "ja"}
		meaning := interp.Do(t.Context(), request).Names.Meaning
		if _, defined, _ := slice(meaning.Source, meaning.Place); defined != name || meaning.Help == "" {
			t.Errorf("%s is defined at %q, with the help %q", name, defined, meaning.Help)
		}
		if request.Lang = "full"; interp.Do(t.Context(), request).Names.Meaning != nil {
			t.Errorf("%s has a meaning on full", name)
		}
	}
}

func TestMissingArmsAreWrittenInTheLayoutOfTheOthers(t *testing.T) {
	const types = "data T = A | B x | C x y\ndata U = W | X | Y | Z\n"
	for _, test := range []struct{ lang, program, want string }{
		{"meta", "λt. case t of\n  A -> 1\n  B x -> x -- a field", "λt. case t of\n  A -> 1\n  B x -> x -- a field\n  C _ _ -> ?"},
		{"full", "λt. case t of\n  | A -> 1", "λt. case t of\n  | A -> 1\n  | B _ -> ?\n  | C _ _ -> ?"},
		{"full", "λé. (case é of A -> 1) + 2", "λé. (case é of A -> 1 | B _ -> ? | C _ _ -> ?) + 2"},
		{"meta", "λu. case u of W -> 1", "λu. case u of W -> 1\n              X -> ?\n              Y -> ?\n              Z -> ?"},
		{"meta", "λl. case l of\n  [] -> case 1 of _ -> 2", "λl. case l of\n  [] -> (case 1 of _ -> 2)\n  _ :: _ -> ?"},
		{"meta", "λl. case l of\n  [] -> (case 1 of _ -> 2)", "λl. case l of\n  [] -> (case 1 of _ -> 2)\n  _ :: _ -> ?"},
		{"meta", "letrec\n  f A n = n\n  f (B _) n = n\n  g x = x\nin f", "letrec\n  f A n = n\n  f (B _) n = n\n  f (C _ _) _ = ?\n  g x = x\nin f"},
		{"meta", "letrec f true = 1 in f", "letrec f true = 1 and f false = ? in f"},
	} {
		request := interp.Request{Command: "diagnose", Lang: test.lang, Source: types + test.program, Detail: true}
		response := interp.Do(t.Context(), request)
		problem := response.Error
		if problem == nil {
			problem = &response.Warnings[0]
		}
		before, _, after := slice(request.Source, problem.Arms.At)
		request.Source = before + problem.Arms.Text + after
		if want := types + strings.ReplaceAll(test.want, "?", `error "todo"`); request.Source != want {
			t.Errorf("got\n%s\nwant\n%s", request.Source, want)
		}
		if mended := interp.Do(t.Context(), request); mended.Error != nil || len(mended.Warnings) > 0 {
			t.Errorf("%s still has %v %v", request.Source, mended.Error, mended.Warnings)
		}
	}
}

func TestAnErrorOffersTheRungThatItsHintNames(t *testing.T) {
	for _, test := range []struct{ lang, program, want string }{
		{"full", "1 :: []", "meta"},
		{"lexical/need", "length nil", "meta/need"},
		{"dynamic/value", "1 :: []", ""},
		{"full", "1 / 0", ""},
	} {
		request := interp.Request{Command: "run", Lang: test.lang, Source: test.program, Detail: true}
		if got := interp.Do(t.Context(), request).Error; got.Offer != test.want {
			t.Errorf("%s on %s: %+v", test.program, test.lang, got)
		}
	}
}
