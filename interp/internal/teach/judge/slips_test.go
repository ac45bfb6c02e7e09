package judge

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

var (
	seeds    = flag.Uint64("seeds", 1, "with how many seeds each slip is sought")
	programs = flag.Int("programs", 3000, "how many programs each right interpreter is tried on")
)

func right(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/right/" + name + ".rung")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rungOf is the rung that a right interpreter is for: lex, for lex-machine.
func rungOf(name string) string { return strings.Split(name, "-")[0] }

func judgeText(text string, options Options) (v *Verdict, raised *fault.Error) {
	raised = fault.Catch(func() {
		tree := syntax.Parse(source.Decode(text))
		host, _ := rungs.Choose(tree.Lang.Text)
		options.Strategy = host.Semantics.Strategy
		v = Meta(tree, options)
	})
	return v, raised
}

func judged(t testing.TB, text string, options Options) *Verdict {
	t.Helper()
	v, raised := judgeText(text, options)
	if raised != nil {
		t.Fatal(raised)
	}
	return v
}

func said(v *Verdict) string {
	var sentences []string
	for _, sentence := range v.Sentences() {
		sentences = append(sentences, sentence.In(message.English))
	}
	return strings.Join(sentences, "\n")
}

func sizeOf(program string) (size int) {
	core.Walk(core.Read(program, core.Options{KeepLetRec: true}), func(core.Expr) bool { size++; return true })
	return size
}

func TestNoRightInterpreterIsAccused(t *testing.T) {
	paths, _ := filepath.Glob("testdata/right/*.rung")
	styles := map[string]int{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".rung")
		styles[rungOf(name)]++
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if v := judged(t, right(t, name), Options{Against: rungOf(name), Count: *programs}); !v.Agrees() || v.Tried < *programs*99/100 {
				t.Error(said(v))
			}
		})
	}
	for rung := range evaluators {
		if styles[rung] < 2 {
			t.Errorf("%s has right interpreters in %d styles", rung, styles[rung])
		}
	}
}

type slip struct{ name, from, text string }

func slips(t testing.TB) (all []slip) {
	t.Helper()
	file, err := os.ReadFile("testdata/slips.txt")
	if err != nil {
		t.Fatal(err)
	}
	var old string
	for line := range strings.Lines(string(file)) {
		mark, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		switch rest = strings.ReplaceAll(rest, `\n`, "\n"); mark {
		case "==":
			from, _, _ := strings.Cut(rest, ":")
			all = append(all, slip{rest, from, right(t, from)})
		case "-":
			old = rest
		case "+":
			last := &all[len(all)-1]
			if !strings.Contains(last.text, old) {
				t.Fatalf("%s: %s does not have %q", last.name, last.from, old)
			}
			last.text = strings.Replace(last.text, old, rest, 1)
		}
	}
	return all
}

func TestEverySlipIsFoundWithASmallProgram(t *testing.T) {
	all := slips(t)
	if len(all) < 100 {
		t.Fatalf("only %d slips were read", len(all))
	}
	for _, s := range all {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for seed := range *seeds {
				v := judged(t, s.text, Options{Against: rungOf(s.from), Seed: seed})
				if v.Agrees() || sizeOf(v.Program) > 15 {
					t.Fatalf("seed %d: %s", seed, said(v))
				}
				t.Logf("%5d tried, %2d forms: %s", v.Tried, sizeOf(v.Program), v.Sentences()[0].In(message.English))
			}
		})
	}
}
