package syntax

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

var treeCount = flag.Uint64("trees", 3000, "how many random trees each property is checked on")

func parse(text string) (program *Program, raised *fault.Error) {
	raised = fault.Catch(func() { program = Parse(source.Decode(text)) })
	return program, raised
}

func mustParse(t *testing.T, text string) *Program {
	t.Helper()
	program, raised := parse(text)
	if raised != nil {
		t.Fatalf("%v\n%s\nin\n%s", raised, source.Decode(text).Excerpt(raised.At), text)
	}
	return program
}

func mustReadAs(t *testing.T, text string, want *Node) *Program {
	t.Helper()
	program := mustParse(t, text)
	if shape(program.Body) != shape(want) {
		t.Fatalf("%s\nreads as\n%s\nand not as\n%s", text, Line(program.Body), Line(want))
	}
	return program
}

func TestPrintingThenParsingIsTheIdentity(t *testing.T) {
	for seed := range *treeCount {
		random := newRandomTrees(seed)
		tree := random.tree(1 + int(seed%7))
		mustReadAs(t, random.header()+Line(tree), tree)
		if laidOut := mustReadAs(t, random.header()+Layout(tree, nil), tree); len(laidOut.Warnings) > 0 {
			t.Fatalf("the layout misleads: %v\n%s", laidOut.Warnings[0], laidOut.File.Text)
		}
	}
}

func TestEveryPairOfParenthesesIsNeeded(t *testing.T) {
	for seed := range *treeCount {
		random := newRandomTrees(seed)
		tree := random.tree(1 + int(seed/2%4))
		file := source.Decode(Line(tree))
		tokens, _, _ := lex(file, file.Whole())
		var open []token
		for _, closer := range tokens {
			if closer.kind == tOpenRound {
				open = append(open, closer)
			}
			if closer.kind != tCloseRound {
				continue
			}
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			without := file.Text[:opener.Start] + " " + file.Text[opener.End:closer.Start] + " " + file.Text[closer.End:]
			if program, raised := parse(random.header() + without); raised == nil && shape(program.Body) == shape(tree) {
				t.Fatalf("%s\nmeans the same as\n%s", file.Text, without)
			}
		}
	}
}

func TestFormatKeepsTheTreeAndEveryComment(t *testing.T) {
	for seed := range *treeCount {
		random := newRandomTrees(seed)
		tree := random.tree(1 + int(seed/2%6))
		text, want := random.withComments(random.header() + Layout(tree, nil))
		formatted := mustReadAs(t, Format(mustReadAs(t, text, tree), false), tree)
		var got []string
		for _, comment := range formatted.Comments {
			got = append(got, formatted.File.Slice(comment))
		}
		if !slices.Equal(got, want) || formatted.Lang == nil {
			t.Fatalf("%s\nbecame\n%s", text, formatted.File.Text)
		}
	}
}

func TestFormatLeavesItsOwnLayoutAlone(t *testing.T) {
	for seed := range *treeCount {
		random := newRandomTrees(seed)
		lines := strings.Split(random.header()+Layout(random.tree(1+int(seed%7)), nil), "\n")
		for i, line := range lines {
			lines[i] = oneOf(random, line, line, line+" -- after", "-- above\n"+line, "\n"+line)
		}
		once := Format(mustParse(t, strings.Join(lines, "\n")), false)
		if twice := Format(mustParse(t, once), false); twice != once {
			t.Fatalf("%s\nbecame\n%s", once, twice)
		}
	}
}

func TestFormat(t *testing.T) {
	for text, want := range map[string]string{
		"((1)+(2*3))":                               "1 + 2 * 3",
		"(1-2)-(3-(-4))":                            "1 - 2 - (3 - -4)",
		"fun x→x≤ -(-x)":                            "λx. x <= - -x",
		"let rec f ()=True in f();":                 "letrec f () = true in f nil",
		"print(x)+print(f 1)":                       "(print x) + print (f 1)",
		"f:=(λx.(a;b))":                             "f := λx. (a; b)",
		"f:=(λx.if a then (let y=1 in b;c) else d)": "f := λx. if a then let y = 1 in (b; c) else d",
		"data P=Pair a b;(Pair 1) 2":                "data P = Pair a b\n(Pair 1) 2",
		"while a do b;c end":                        "while a do (b; c)",
		"while a\nb;c end":                          "while a do\n  b;\n  c\nend",
		"#lang lex -- why\n\n\n1 (*a*)+2":           "#lang lex -- why\n\n1 (*a*) + 2",
		"-- one\nlet x=1 in -- two\n\n(* three *)\nx -- four\n-- five": "-- one\nlet x = 1 in -- two\n\n(* three *)\nx -- four\n-- five",
		"if a then b -- yes\nelse c -- no":                             "if a then b -- yes\nelse c -- no",
		"for i=1 to 2\nf i; -- each\n-- last\nend":                     "for i = 1 to 2 do\n  f i -- each\n  -- last\nend",
		"data T=A -- a\n|B -- b\ncase A of\n-- first\nA->1 -- one\nB->2": "data T = A -- a\n       | B -- b\n" +
			"case A of\n  -- first\n  A -> 1 -- one\n  B -> 2",
	} {
		if got := Format(mustParse(t, text), false); got != want {
			t.Errorf("%q: got\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestFormatInASCII(t *testing.T) {
	if got, want := Format(mustParse(t, "λ⟨a, b⟩. π₁ ⟨a × b, .⟨a⟩.⟩"), true), `\[a, b]. #1 [a * b, .<a>.]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	const header = "#lang meta\ndata P = Pair a b\n"
	if got, want := Format(mustParse(t, header+"[⟨1, 2⟩, ⟨1⟩, Pair ⟨1, 2⟩, [| ⟨1⟩ |]]"), true), header+"[(1, 2), ⟨1⟩, Pair ⟨1, 2⟩, [| [1] |]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// chains are the ways to nest: what each link puts before the innermost expression, and after it.
var chains = [][2]string{
	{"(", ")"}, {"let x = f (x + 1) in ", ""}, {"x := x + 1; ", ""}, {"if x < 1 then 0 else ", ""}, {"", " + 1"}, {"", " x"},
	{"1 + (", ")"}, {"λx. ", ""}, {"- ", ""}, {"while x\n", "\nend"},
}

func chain(link [2]string, length int) string {
	return strings.Repeat(link[0], length) + "x" + strings.Repeat(link[1], length)
}

func TestTheLongestChainsAreReadAndWritten(t *testing.T) {
	for _, link := range chains {
		text := chain(link, fault.MaxNesting)
		program, raised := parse(text)
		if raised != nil {
			t.Fatalf("%q: %v", link, raised)
		}
		formatted := Format(program, false)
		if len(formatted) > 2*len(text) {
			t.Errorf("%q: %d bytes became %d", link, len(text), len(formatted))
		}
		if again, raised := parse(formatted); raised != nil || again.Body.Form != program.Body.Form {
			t.Errorf("%q does not read back: %v", link, raised)
		}
	}
}

func TestTextPastALimitIsALimitError(t *testing.T) {
	texts := []string{
		strings.Repeat("(", fault.MaxProgramBytes),
		strings.Repeat("- ", fault.MaxProgramBytes/2),
		"1" + strings.Repeat(" ", fault.MaxProgramBytes),
		strings.Repeat("9", fault.MaxDigits+1),
		"λ" + strings.Repeat("x ", 5*fault.MaxNesting) + ". x",
	}
	for _, link := range chains {
		texts = append(texts, chain(link, fault.MaxNesting+1))
	}
	for _, text := range texts {
		if _, raised := parse(text); raised == nil || raised.Kind != fault.Limit {
			t.Errorf("%.20q: got %v", text, raised)
		}
	}
}

func BenchmarkParseAndFormat(b *testing.B) {
	text := chain(chains[2], 10_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Format(Parse(source.Decode(text)), false)
	}
}
