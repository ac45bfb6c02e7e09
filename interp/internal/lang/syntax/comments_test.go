package syntax

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/base/source"
)

// scatter puts comments, line breaks and spare parentheses at random places. The text may then mean something else, or nothing.
func (r *randomTrees) scatter(text string) string {
	file := source.Decode(text)
	tokens, _, _ := lex(file, file.Whole())
	var out strings.Builder
	var done int32
	for i, t := range tokens {
		blanks, comment := text[done:t.Start], " c"+strconv.Itoa(i)+" "
		typed := file.Slice(t.Span)
		remark, line := " (*"+comment+"*) ", " --"+comment+"\n"
		if r.IntN(1+len(tokens)/4) == 0 {
			extra := oneOf(r, remark, remark, line, "\n"+line, "\n"+remark, remark+"\n", "\n\n", "\n   ", " (*"+comment+"\n*) ")
			blanks = oneOf(r, extra+blanks, blanks+extra)
			if t.kind == tInteger && r.IntN(2) == 0 {
				blanks, typed = oneOf(r, blanks+"(", " ("+blanks), typed+oneOf(r, "", " -- d"+strconv.Itoa(i)+"\n")+")"
			}
		}
		out.WriteString(blanks + typed)
		done = t.End
	}
	return out.String()
}

// owners says, for each comment, how many names and literals stand before it.
func owners(program *Program) (counts []int) {
	tokens, _, _ := lex(program.File, program.File.Whole())
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind != tName && t.kind != tInteger && t.kind != tString })
	for _, comment := range program.Comments {
		counts = append(counts, indexAt(tokens, comment.Start))
	}
	return counts
}

// mustMove reports whether a comment is inside a negative number, or ends a line where fmt writes no break: in the #lang line or a part of a data declaration.
func mustMove(program *Program) bool {
	heads := []source.Span{program.Lang.Span}
	for _, declared := range program.Types {
		heads = append(heads, declared.Span.To(declared.headSpans[len(declared.headSpans)-1]))
		for _, ctor := range declared.Constructors {
			heads = append(heads, ctor.Span)
		}
	}
	inLiteral := false
	Walk(program.Body, func(n *Node) bool {
		inLiteral = inLiteral || n.isNegative() && strings.Contains(program.File.Slice(n.Span), "(*")
		return true
	})
	return inLiteral || slices.ContainsFunc(program.placed, func(c comment) bool {
		return c.endsLine && slices.ContainsFunc(heads, func(head source.Span) bool { return head.Start < c.Start && c.End <= head.End })
	})
}

func TestCommentsAtRandomPlaces(t *testing.T) {
	tried := uint64(0)
	for seed := range *treeCount {
		random := newRandomTrees(seed)
		text := random.scatter(random.header() + Layout(random.tree(1+int(seed%7)), nil))
		program, raised := parse(text)
		if raised != nil {
			continue
		}
		tried++
		once := mustReadAs(t, Format(program, false), program.Body)
		switch twice := Format(once, false); {
		case twice != once.File.Text:
			t.Fatalf("%s\nbecame\n%s\nand then\n%s", text, once.File.Text, twice)
		case len(once.Warnings) > 0:
			t.Fatalf("%s\nbecame\n%s\nwhich misleads: %v\n%s", text, twice, once.Warnings[0], once.File.Excerpt(once.Warnings[0].At))
		case len(once.Comments) != len(program.Comments), !mustMove(program) && !slices.Equal(owners(program), owners(once)):
			t.Fatalf("a comment moved:\n%s\nbecame\n%s", text, twice)
		}
	}
	if tried < *treeCount/3 {
		t.Errorf("only %d texts were programs", tried)
	}
}

func TestACommentStaysWithItsOwner(t *testing.T) {
	for _, text := range []string{
		"[1 (* one *), 2 (* two *)]",
		"[(* one *) 1, (* two *) 2]",
		"[1, -- one\n 2 -- two\n]",
		"f (a + b) (* sum *) (g c (* last *))",
		"λx (* first *) y (* second *). x",
		"let f (* name *) x = x (* body *) in f",
		"for i = 1 (* from *) to 2 (* limit *) do i",
		"data T\n       -- first\n       = A\n       -- second\n       | B\nA",
		"data T = A Int (* left *) Int (* right *) | B (* none *)\nA (* a *) 1 2",
		"letrec\n  -- of f\n  f x = x\n  -- of g\n  g x = x\nin\nf",
		"letrec f x = x\n\n-- of g\nand g x = x\nin\nf",
		"#lang meta\nletrec\n  f [] (* empty *) = 0 -- base\n\n  -- step\n  f (h (* head *) :: t) = 1\nin\nf [| 1 (* one *) + 2 |]",
		"let f x -- first\n        y = -- second\n  x\nin\nf",
		"while (a -- left\n       && b) do\n  1\nend",
		"#lang meta\ncase x of\n  [] -> 0\n  | (a, -- first\n     b) -> 1",
		"#lang meta\ncase x of\n  -- zero\n  0 -> 1\n  -- below\n  | -1 -> 2",
	} {
		if got := Format(mustParse(t, text), false); got != text {
			t.Errorf("%s\nbecame\n%s", text, got)
		}
	}
}

func TestEveryFormHasItsTraits(t *testing.T) {
	for form, row := range forms {
		if row == (traits{}) {
			t.Errorf("the form %d has no row", form)
		}
	}
}
