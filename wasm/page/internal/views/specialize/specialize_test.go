package specialize

import (
	"maps"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/link"
)

func staging(t *testing.T, command, source string) wire.Staging {
	t.Helper()
	response := interp.Do(t.Context(), interp.Request{Command: command, Source: source, Detail: true})
	if response.Error != nil {
		t.Fatal(response.Error)
	}
	return *response.Staging
}

func TestOnlyDynamicSourceHasAReason(t *testing.T) {
	annotation := staging(t, "annotate", "λn. n * (1 + 2)")
	for column, want := range map[int]string{5: "n", 7: "n * (1 + 2)", 12: ""} {
		if reason, _ := reasonAt(annotation, derived.Point{Line: 1, Column: column}); reason.Form != want {
			t.Errorf("at column %d: got %q, want %q", column, reason.Form, want)
		}
	}
}

func TestAnnotatedCodeLeadsToTheReasonOfItsOwnForm(t *testing.T) {
	annotation := staging(t, "annotate", "λn. n * (1 + 2)") // .<λn. n * .~(lift (1 + 2))>.
	for column, want := range map[int]string{9: "n * (1 + 2)", 22: ""} {
		origin, _ := derived.OriginAt(annotation.Origins, derived.Point{Line: 1, Column: column})
		if reason, _ := reasonFor(annotation.Reasons, origin.Source); reason.Form != want {
			t.Errorf("at column %d: got %q, want %q", column, reason.Form, want)
		}
	}
}

func TestAReasonIsListedOnce(t *testing.T) {
	var forms []string
	for _, reason := range distinct(staging(t, "annotate", "λn. n * n + n").Reasons) {
		forms = append(forms, reason.Form)
	}
	if got := strings.Join(forms, "|"); got != "λn. n * n + n|n * n + n|n * n|n" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyDynamicStretchesAreMarked(t *testing.T) {
	const source = "1; .<2 + .~(lift 3)>."
	var marked []string
	for _, place := range dynamicPlaces(staging(t, "stages", source).Stages) {
		marked = append(marked, source[place.Column-1:place.EndColumn-1])
	}
	if got := strings.Join(marked, "|"); got != ".<2 + |>." {
		t.Errorf("got %s", got)
	}
}

func TestOptionsGoThroughALink(t *testing.T) {
	all := link.Params{"tags": "all", "as": "ocaml", "versus": "1", "arguments": "2 3"}
	for _, c := range []struct{ given, want link.Params }{
		{nil, nil},
		{all, all},
		{link.Params{"tags": "some", "as": "c", "versus": "0"}, nil},
		{link.Params{"as": "ocaml"}, link.Params{"as": "ocaml", "tags": "needed"}},
	} {
		if got := readOptions(c.given).params(); !maps.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.given, got, c.want)
		}
	}
	if got := readOptions(all).withTags("none"); got.language != "rung" {
		t.Errorf("code with no tags is written in %s", got.language)
	}
}

func TestAResidualIsSaidToTakeFewerStepsOnlyIfItDoesTheSame(t *testing.T) {
	run := func(source string) interp.Response {
		return interp.Do(t.Context(), interp.Request{Command: "run", Source: source})
	}
	for _, c := range [][3]string{{"1 + 2", "3", "fewer"}, {"3", "1 + 2", "same"}, {"1 + 2", "4", "differ"}} {
		if got := residualVerdict(run(c[0]), run(c[1])); !strings.HasSuffix(got.ID, c[2]) {
			t.Errorf("%s against %s: got %s, want %s", c[0], c[1], got.ID, c[2])
		}
	}
}
