package derived

import (
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

func TestAPointInCodeLeadsToTheInnermostSource(t *testing.T) {
	const source = ".<λ𝑛. 𝑛 *\n  .~(lift (1 + 2))>." // λ𝑛. 𝑛 * 3
	origins := interp.Do(t.Context(), interp.Request{Command: "stage", Source: source, Detail: true}).Staging.Origins
	for at, want := range map[Point]string{
		{1, 1}: "λ𝑛. 𝑛 * …", {1, 5}: "𝑛", {1, 6}: "𝑛", {1, 7}: "𝑛 * …", {1, 9}: "lift (1 + 2)", {1, 11}: "", {}: "",
	} {
		origin, found := OriginAt(origins, at)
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
		if _, found := OriginAt(origins, Point{line, 1}); found != want {
			t.Errorf("on line %d: found is %v", line, found)
		}
	}
}

func TestALongExcerptIsCut(t *testing.T) {
	got := excerpt([]string{"a " + strings.Repeat("λ", 99)}, wire.Place{Line: 1, Column: 3, EndLine: 1, EndColumn: 102})
	if want := strings.Repeat("λ", 48) + "…"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestVerdicts(t *testing.T) {
	run := func(source string) interp.Response {
		return interp.Do(t.Context(), interp.Request{Command: "run", Source: source, MaxSteps: new(int64(99))})
	}
	for _, c := range [][3]string{
		{"3", "1 + 2", "same"},
		{"1 / 0", "2 / 0", "same"},
		{"3", "4", "differ"},
		{"print 1; 3", "3", "differ"},
		{"1 / 0", "x", "differ"},
		{"3", "x", "differ"},
		{"λx. x", "λx. 1", "function"},
		{"while true do 0", "3", "limit"},
	} {
		if got := Verdict(run(c[0]), run(c[1])); got.ID != "derived.verdict."+c[2] {
			t.Errorf("%s against %s: got %s, want %s", c[0], c[1], got.ID, c[2])
		}
	}
}
