package abridge

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCodeClosesWhatItCuts(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{`label (Node Leaf "a" (Node Leaf "b" Leaf))`, 23, `label (Node Leaf "a" …)`},
		{`[1, 2, 3, 4, 5]`, 15, `[1, 2, 3, 4, 5]`},
		{`[1, 2, 3, 4, 5]`, 10, `[1, 2, …]`},
		{`eval [| (λx. x + x) 21 |] ∅`, 19, `eval [| (λx. …) |]`},
		{`"a (long) text"`, 8, `"a (…"`},
		{`123456789012345`, 6, `12345…`},
	} {
		if got := Code(c.text, c.width); got != c.want {
			t.Errorf("Code(%s, %d) = %s, want %s", c.text, c.width, got, c.want)
		}
	}
}

func TestAHoleSurvivesAnyWidth(t *testing.T) {
	for _, text := range []string{
		`(λn. if n < 2 then n else fib (n - 1)) □`, `□ + something + rather + long`, `["□", 100000, 200000, □, 400000, 500000]`,
	} {
		_, after, _ := Split(text)
		for width := 3; width < 50; width++ {
			got := AroundHole(text, width)
			at := strings.LastIndex(got, Hole)
			if at < 0 || !strings.HasPrefix(after, strings.TrimSuffix(got[at+len(Hole):], "…")) || utf8.RuneCountInString(got) > width {
				t.Errorf("AroundHole(%s, %d) = %s", text, width, got)
			}
		}
	}
}

func TestACallKeepsItsShortArguments(t *testing.T) {
	const call, want = `extend (λy. case lookup y bindings of …) "a b" 9`, `extend (λy. case …) "a b" 9`
	if got := Call(call, 28); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
