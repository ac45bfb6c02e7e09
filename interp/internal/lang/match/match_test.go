package match

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/teach/generate"
)

const header = "#lang meta\ndata T = A | B Bool | C Int T\n"

func parse(text string) *syntax.Program { return syntax.Parse(source.Decode(header + text)) }

func caseOf(arms []string) *syntax.Program {
	return parse("case x of\n" + strings.Join(arms, " -> 0\n") + " -> 0")
}

// datum is a value, or a pattern if it holds "_". The judge below knows nothing of the checker's patterns.
type datum struct {
	label string
	parts []datum
}

func (d datum) String() string {
	switch {
	case d.label == "," || d.label == "::":
		return fmt.Sprintf("(%v %s %v)", d.parts[0], d.label, d.parts[1])
	case len(d.parts) > 0:
		return "(" + d.label + " " + strings.TrimSuffix(strings.TrimPrefix(fmt.Sprint(d.parts), "["), "]") + ")"
	}
	return d.label
}

func (d datum) takes(v datum) bool {
	return d.label == "_" || d.label == v.label && slices.EqualFunc(d.parts, v.parts, datum.takes)
}

// sorts gives each type its constructors, each with the types of its fields.
var sorts = map[string][][]string{
	"Bool": {{"true"}, {"false"}},
	"Int":  {{"0"}, {"1"}},
	"T":    {{"A"}, {"B", "Bool"}, {"C", "Int", "T"}},
	"List": {{"[]"}, {"::", "Bool", "List"}},
	"Pair": {{",", "T", "List"}},
	"Two":  {{",", "Bool", "T"}},
}

func randomPattern(r *rand.Rand, sort string, depth int) datum {
	if depth == 0 || r.IntN(2+2*depth) == 0 {
		return datum{label: "_"}
	}
	ctor := sorts[sort][r.IntN(len(sorts[sort]))]
	d := datum{label: ctor[0]}
	for _, field := range ctor[1:] {
		d.parts = append(d.parts, randomPattern(r, field, depth-1))
	}
	return d
}

// values lists those of a type down to a depth that no pattern looks past. With foreign, any part may also be of another type.
func values(sort string, depth int, foreign bool) (all []datum) {
	if foreign || depth == 0 || sort == "Int" {
		all = append(all, datum{label: "2"})
	}
	for _, ctor := range sorts[sort][:min(depth*3, len(sorts[sort]))] {
		built := []datum{{label: ctor[0]}}
		for _, field := range ctor[1:] {
			var longer []datum
			for _, d := range built {
				for _, part := range values(field, depth-1, foreign) {
					longer = append(longer, datum{d.label, append(slices.Clone(d.parts), part)})
				}
			}
			built = longer
		}
		all = append(all, built...)
	}
	return all
}

func datumOf(n *syntax.Node) datum {
	d := datum{label: n.Text}
	switch {
	case n.Form == syntax.Tuple:
		d.label = ","
	case n.Form == syntax.Cons:
		d.label = "::"
	case n.Form == syntax.List && len(n.Parts) == 0:
		d.label = "[]"
	case n.Form == syntax.List:
		return datum{"::", []datum{datumOf(n.Parts[0]), datumOf(&syntax.Node{Form: syntax.List, Parts: n.Parts[1:]})}}
	}
	for _, part := range n.Parts {
		d.parts = append(d.parts, datumOf(part))
	}
	return d
}

func TestAgainstBruteForce(t *testing.T) {
	const depth, firstLine = 3, 4
	seen := map[string]int{}
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 0))
		sort := []string{"T", "List", "Pair", "Two"}[seed%4]
		var arms []datum
		var texts []string
		for range 1 + r.IntN(8) {
			arms = append(arms, randomPattern(r, sort, depth))
			texts = append(texts, arms[len(arms)-1].String())
		}
		taker := func(v datum) int { return slices.IndexFunc(arms, func(arm datum) bool { return arm.takes(v) }) }
		program := caseOf(texts)
		reached := make([]bool, len(arms))
		for _, v := range values(sort, depth, true) {
			if i := taker(v); i >= 0 {
				reached[i] = true
			}
		}
		wellTyped := values(sort, depth, false)
		incomplete := slices.ContainsFunc(wellTyped, func(v datum) bool { return taker(v) < 0 })

		warned, calledReached := false, slices.Repeat([]bool{true}, len(arms))
		for _, warning := range Warnings(program) {
			if seen[warning.Message.ID]++; warning.Message.ID == "match.unreachable-arm" {
				calledReached[program.File.Line(warning.At.Start)-firstLine] = false
				continue
			}
			warned = true
			example := datumOf(caseOf([]string{warning.Message.Args[0].(string)}).Body.Last().Parts[0])
			if !slices.ContainsFunc(wellTyped, example.takes) || slices.ContainsFunc(wellTyped, func(v datum) bool { return example.takes(v) && taker(v) >= 0 }) {
				t.Fatalf("%v do not miss %v", texts, example)
			}
		}
		if warned != incomplete || !slices.Equal(calledReached, reached) {
			t.Fatalf("%v: incomplete %v, reached %v; want %v, %v", texts, warned, calledReached, incomplete, reached)
		}

		completed := caseOf(append(texts, OfCase(program.Body).Missing(1000)...))
		for _, warning := range Warnings(completed) {
			if line := completed.File.Line(warning.At.Start); line < firstLine || line >= firstLine+len(arms) {
				t.Fatalf("after the missing arms are written: %v\n%s", warning, completed.File.Text)
			}
		}
	}
	if seen["match.missing-arm"] < 300 || seen["match.missing-arm"] > 1200 || seen["match.unreachable-arm"] < 300 {
		t.Errorf("the samples are one-sided: %v", seen)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"case x of A -> 0 | B _ -> 1":                         "No arm of this `case` takes `C _ _`.",
		"case x of C 0 _ -> 0 | A -> 1 | B _ -> 2":            "No arm of this `case` takes `C 1 _`.",
		"case x of [] -> 0 | [a] -> 1":                        "No arm of this `case` takes `_ :: _ :: _`.",
		"case x of true -> 0 | 1 -> 1":                        "No arm of this `case` takes `false`.",
		"letrec f [] n = 0 and f (h :: t) 0 = 1 in f":         "No clause takes the call `f (_ :: _) 1`.",
		"letrec f (Just x) = x in f":                          "No clause takes the call `f Nothing`.",
		"letrec f n = 0\nf 1 = 1 in f":                        "This clause can never be reached: the one on line 3 takes all that it would.",
		"case x of 007 -> 0 | 7 -> 1":                         "This arm can never be reached: the one on line 3 takes all that it would.",
		"case x of 0 -> 0 | \"0\" -> 1 | (1, 2) -> 3":         "",
		"case x of true -> 0 | false -> 1 | _ -> error x":     "",
		"case x of (0, true) -> 0 | (0, false) -> 1":          "",
		"letrec f 0 = 1 and f 1 = 2 and g = 3 in f":           "",
		"let Just y = x in let f (B b) = b in λ(h :: _). f h": "",
	} {
		var got []string
		for _, warning := range Warnings(parse(text)) {
			got = append(got, warning.Message.In(message.English))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestMissingHeads(t *testing.T) {
	clauses := OfClauses(parse("letrec f A e = 0 and f (C 0 _) e = 1 in f").Body.Functions()[0])
	if got, want := clauses.Missing(10), []string{"f (B _) _", "f (C _ _) _"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	onFull := syntax.ParseIncomplete(source.Decode("data T = A [x] | B | C l r\ncase x of A [p, Q] -> 0"), "")
	if got, want := OfCase(onFull.Body).Missing(10), []string{"B", "C _ _"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The arms say that of 13 pigeons one has no hole, or two share one of the 12. That is always so, and has no short proof.
func TestAHostileCaseMeetsALimit(t *testing.T) {
	const pigeons, holes = 13, 12
	var arms []string
	arm := func(truth string, places ...int) {
		parts := slices.Repeat([]string{"_"}, pigeons*holes)
		for _, place := range places {
			parts[place] = truth
		}
		arms = append(arms, "("+strings.Join(parts, ",")+")")
	}
	for pigeon := range pigeons {
		var own []int
		for hole := range holes {
			own = append(own, pigeon*holes+hole)
			for other := range pigeon {
				arm("true", pigeon*holes+hole, other*holes+hole)
			}
		}
		arm("false", own...)
	}
	if warnings := Warnings(caseOf(arms)); len(warnings) != 1 || warnings[0].Kind != fault.Limit {
		t.Errorf("got %v", warnings)
	}
}

func TestALargeCaseIsCheckedInFull(t *testing.T) {
	const count = 30_000
	var ctors, arms strings.Builder
	for i := range count {
		fmt.Fprintf(&ctors, "| K%d a\n", i)
		fmt.Fprintf(&arms, "K%d [%d] -> 0\nK%d _ -> 0\n", i, i, i)
	}
	warnings := Warnings(parse("data K = Last\n" + ctors.String() + "case x of\n" + arms.String() + "Last -> 0\nK7 [] -> 0"))
	if len(warnings) != 1 || warnings[0].Message.ID != "match.unreachable-arm" {
		t.Errorf("got %v", warnings)
	}
}

func TestOtherTypes(t *testing.T) {
	const types, arms = "data Color = Red | Green\ndata Way = North | South\n", " of Red -> 0 | Green -> 1)"
	for text, want := range map[string]string{
		"(case North" + arms: "`North` of line 3, which is a constructor of `Way`",
		"(case 1 + 1" + arms: "`1 + 1` of line 3, which no constructor made",
		"let f n = λc. (case c" + arms + " in f 1 Red + f 2\n South":                               "`South` of line 4",
		"letrec f c = g c and g c = (case c" + arms + " in f (if p then Red else North)":           "`North`",
		"let way n = case n of North -> South | _ -> North in let c = way South in (case c" + arms: "`South`",
		"let c = Red in c := North; (case c" + arms:                                                "`North`",
		"(case π2 [Red, North]" + arms:                                                             "`North`",
		"data P = P a b\nlet f p = case p of P a b -> (case b" + arms + " in f (P Red North)":      "`North`",
		"let (a, (b, c)) = (Red, (Red, South)) in (case c" + arms:                                  "`South`",
		"(λc. (case c" + arms + ") North":                                                          "`North`",
		"let give f = f North in give λc. (case c" + arms:                                          "`North`",
		"let make n = [n, South] in (case π2 (make 1)" + arms:                                      "`South`",
		"(case π1 [Red, North]" + arms:                                                             "",
		"let pair a = [a, 0] in pair North; (case π1 (pair Red)" + arms:                            "",
		"let apply f v = f v in apply (λw. w) North; apply (λc. (case c" + arms + ") Red":          "",
		"data L = Nil | Cons a b\nlet first l = case l of Cons a _ -> a | Nil -> 0 in first (Cons North Nil); case Cons Red Nil of Nil -> 0 | Cons c _ -> (case c" + arms: "",
		"let id v = v in id North; (case id Red" + arms:          "",
		"let c = North in (λc. (case c" + arms + ") Red":         "",
		"let c = North in let c = Red in (case c" + arms:         "",
		"let f c = (case c" + arms + " in f := (λw. w); f North": "",
		"let f n c = (case c" + arms + " in f North Red":         "",
	} {
		got := ""
		for _, warning := range OtherTypes(syntax.Parse(source.Decode(types+text)), true) {
			got += warning.Message.In(message.English)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWellTypedProgramsHaveNoOtherTypes(t *testing.T) {
	for seed := range uint64(500) {
		text := generate.Program(seed, generate.All&^generate.Mistakes)
		if warnings := OtherTypes(syntax.Parse(source.Decode(text)), true); len(warnings) > 0 {
			t.Fatalf("%v in %s", warnings[0], text)
		}
	}
}
