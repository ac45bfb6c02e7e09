package specialize

import (
	"maps"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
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

func TestAPointInCodeLeadsToTheInnermostSource(t *testing.T) {
	const source = ".<λ𝑛. 𝑛 *\n  .~(lift (1 + 2))>." // λ𝑛. 𝑛 * 3
	origins := staging(t, "stage", source).Origins
	for at, want := range map[point]string{
		{1, 1}: "λ𝑛. 𝑛 * …", {1, 5}: "𝑛", {1, 6}: "𝑛", {1, 7}: "𝑛 * …", {1, 9}: "lift (1 + 2)", {1, 11}: "", {}: "",
	} {
		origin, found := originAt(origins, at)
		if got := excerpt(strings.Split(source, "\n"), origin.Source); got != want || found != (want != "") {
			t.Errorf("at %v: got %q, want %q", at, got, want)
		}
	}
}

func TestNothingIsClaimedWhereTheOriginsWereCut(t *testing.T) {
	origins := make([]wire.Origin, wire.MostShownOrigins)
	for i := range origins {
		origins[i].Code = wire.Place{Line: i + 1, Column: 1, EndLine: 2 * len(origins), EndColumn: 1}
	}
	for line, want := range map[int]bool{len(origins): true, len(origins) + 1: false} {
		if _, found := originAt(origins, point{line, 1}); found != want {
			t.Errorf("on line %d: found is %v", line, found)
		}
	}
}

func TestOnlyDynamicSourceHasAReason(t *testing.T) {
	annotation := staging(t, "annotate", "λn. n * (1 + 2)")
	for column, want := range map[int]string{5: "n", 7: "n * (1 + 2)", 12: ""} {
		if reason, _ := reasonAt(annotation, point{1, column}); reason.Form != want {
			t.Errorf("at column %d: got %q, want %q", column, reason.Form, want)
		}
	}
}

func TestAnnotatedCodeLeadsToTheReasonOfItsOwnForm(t *testing.T) {
	annotation := staging(t, "annotate", "λn. n * (1 + 2)") // .<λn. n * .~(lift (1 + 2))>.
	for column, want := range map[int]string{9: "n * (1 + 2)", 22: ""} {
		origin, _ := originAt(annotation.Origins, point{1, column})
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
		marked = append(marked, excerpt([]string{source}, place))
	}
	if got := strings.Join(marked, "|"); got != ".<2 + |>." {
		t.Errorf("got %s", got)
	}
}

func TestALongExcerptIsCut(t *testing.T) {
	got := excerpt([]string{"a " + strings.Repeat("λ", 99)}, wire.Place{Line: 1, Column: 3, EndLine: 1, EndColumn: 102})
	if want := strings.Repeat("λ", 48) + "…"; got != want {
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

func TestVerdicts(t *testing.T) {
	run := func(source string) interp.Response {
		return interp.Do(t.Context(), interp.Request{Command: "run", Source: source, MaxSteps: new(int64(99))})
	}
	for _, c := range [][3]string{
		{"1 + 2", "3", "fewer"},
		{"3", "1 + 2", "same"},
		{"1 / 0", "2 / 0", "same"},
		{"3", "4", "differ"},
		{"print 1; 3", "3", "differ"},
		{"1 / 0", "x", "differ"},
		{"3", "x", "differ"},
		{"λx. x", "λx. 1", "function"},
		{"while true do 0", "3", "limit"},
	} {
		if got := verdict(run(c[0]), run(c[1]), true); got.ID != "residual.verdict."+c[2] {
			t.Errorf("%s against %s: got %s, want %s", c[0], c[1], got.ID, c[2])
		}
	}
}
