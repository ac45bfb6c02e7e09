package machine

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
)

func listing(text string, options Options) string {
	m := load(text, options)
	return m.Disassemble(m.In)
}

func TestTheManualFollowsAProgramAsTheMachineDoes(t *testing.T) {
	const program = "letrec fact n = if n == 0 then 1 else n * fact (n - 1) in fact 3"
	manual, err := os.ReadFile("../../../../docs/extending.md")
	if err != nil {
		t.Fatal(err)
	}
	ran := run(program, byValue, defaultLimits)
	for _, want := range []string{
		"```\n" + program + "\n```",
		"```\n" + core.Text(core.Read(program, core.Options{})) + "\n```",
		"```\n" + listing(program, Options{Semantics: byValue}) + "```",
		"```\n" + listing(program, Options{Semantics: byNeed}) + "```",
		fmt.Sprintf("gives %s in %d steps", ran.answer, ran.steps),
	} {
		if !strings.Contains(string(manual), want) {
			t.Errorf("docs/extending.md lacks\n%s", want)
		}
	}
}

func TestArmsOfOneTypeShareAJumpTable(t *testing.T) {
	const program = "#lang meta\ndata T = A | B n | C a b\nλt. case t of A -> 0 | B n -> n | C a b -> B (a + b)"
	const want = `
  0  return closure 1                      function
  1  s1… = match s0: A 2, B 3, C 4, else 7  lookup
  2  return 0                              match constant
  3  return s1                             pass match lookup
  4  s3 = s1 + s2                          pass pass match lookup lookup operator
  5  s4 = new B (s3)                       construct
  6  return s4
  7  no match s0                           pass pass pass error
`
	if got := "\n" + listing(program, Options{Semantics: byValue}); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestEveryGeneratedProgramIsListed(t *testing.T) {
	for seed := range *programs {
		text, all := generated(seed)
		options := Options{Semantics: all[seed/2%uint64(len(all))], Stepping: seed%3 == 0}
		if got := listing(text, options); !strings.HasPrefix(got, "  0  ") || strings.Contains(got, "%!") || strings.Contains(got, "routine") {
			t.Fatalf("seed %d:\n%s\nis listed as\n%s", seed, text, got)
		}
	}
}
