package core

import (
	"fmt"
	"slices"
	"sync"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/term"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file expands the forms of meta: lists, patterns, clauses and quotes.

// Append is the name of the Var that `a @ b` calls: the library's append, which no program can hide.
const Append = "@"

func (x *expander) list(n *syntax.Node) Expr {
	items := x.expandAll(n.Parts)
	list := &Construct{At: At(n.Span), Ctor: value.EmptyList}
	for i, item := range slices.Backward(items) {
		list = &Construct{restOfList(n, i), value.Cons, []Expr{item, list}}
	}
	return list
}

// restOfList is the span of a list from one of its items on.
func restOfList(n *syntax.Node, i int) At {
	if i == 0 {
		return At(n.Span)
	}
	return At(n.Parts[i].Span.To(n.Span))
}

func (x *expander) pattern(n *syntax.Node) *Pattern {
	stack.Guard()
	at := At(n.Span)
	switch n.Form {
	case syntax.Unit, syntax.Name:
		if n.Form == syntax.Unit || n.Text == "_" {
			return &Pattern{At: at}
		}
		return &Pattern{At: at, Kind: NamePattern, Name: n.Text}
	case syntax.Tuple:
		return &Pattern{At: at, Kind: TuplePattern, Parts: x.patterns(n.Parts)}
	case syntax.Construct:
		return &Pattern{At: at, Kind: DataPattern, Ctor: n.Ctor.Value, Parts: x.patterns(n.Fields())}
	case syntax.Cons:
		return &Pattern{At: at, Kind: DataPattern, Ctor: value.Cons, Parts: x.patterns(n.Parts)}
	case syntax.List:
		list := &Pattern{At: at, Kind: DataPattern, Ctor: value.EmptyList}
		for i, item := range slices.Backward(x.patterns(n.Parts)) {
			list = &Pattern{At: restOfList(n, i), Kind: DataPattern, Ctor: value.Cons, Parts: []*Pattern{item, list}}
		}
		return list
	case syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil:
		return &Pattern{At: at, Kind: LiteralPattern, Value: x.expand(n).(*Const).Value}
	case syntax.Lambda, syntax.Apply, syntax.Let, syntax.LetRec, syntax.Binding, syntax.Assign, syntax.Sequence, syntax.If, syntax.Case,
		syntax.Arm, syntax.While, syntax.For, syntax.Binary, syntax.And, syntax.Or, syntax.Append, syntax.Negate, syntax.Project,
		syntax.Not, syntax.Print, syntax.Error, syntax.Abort, syntax.Reset, syntax.Shift, syntax.Callcc, syntax.Lift, syntax.Bracket,
		syntax.Escape, syntax.Run, syntax.Quote, syntax.Rest:
	}
	panic(fmt.Errorf("the form %d is no pattern", n.Form))
}

func (x *expander) patterns(nodes []*syntax.Node) []*Pattern {
	patterns := make([]*Pattern, len(nodes))
	for i, n := range nodes {
		patterns[i] = x.pattern(n)
	}
	return patterns
}

// PatternOf is a pattern of meta without its sugar.
func PatternOf(n *syntax.Node) *Pattern { return new(expander).pattern(n) }

// takesApart reports whether a binder means a Case.
func (x *expander) takesApart(binder *syntax.Node) bool {
	return x.program.Meta && binder.Form != syntax.Name && binder.Form != syntax.Unit
}

func (x *expander) match(n *syntax.Node) Expr {
	e := &Case{At: At(n.Span), Subject: x.expand(n.Parts[0])}
	if n.Text != "" {
		e.Written, e.Function = AsClauses, n.Text
	}
	for _, arm := range n.Parts[1:] {
		e.Arms = append(e.Arms, Arm{At(arm.Span), x.pattern(arm.Parts[0]), x.expand(arm.Last())})
	}
	return e
}

// joinClauses makes one Binding of several: `f _a _b = case (_a, _b) of …`. The Text of the case is the function's name.
func (x *expander) joinClauses(clauses []*syntax.Node) *syntax.Node {
	if len(clauses) == 1 {
		return clauses[0]
	}
	name, whole := clauses[0].Parts[0], clauses[0].Span.To(clauses[len(clauses)-1].Span)
	var parameters []*syntax.Node
	for i := range clauses[0].Binders() {
		parameters = append(parameters, &syntax.Node{Form: syntax.Name, Span: whole, Text: x.freshLetter(i)})
	}
	body := &syntax.Node{Form: syntax.Case, Span: whole, Text: name.Text, Parts: []*syntax.Node{tupleNode(whole, parameters)}}
	for _, clause := range clauses {
		binders := clause.Binders()
		pattern := tupleNode(binders[0].Span.To(binders[len(binders)-1].Span), binders)
		body.Parts = append(body.Parts, &syntax.Node{Form: syntax.Arm, Span: clause.Span, Parts: []*syntax.Node{pattern, clause.Last()}})
	}
	return &syntax.Node{Form: syntax.Binding, Span: whole, Parts: slices.Concat([]*syntax.Node{name}, parameters, []*syntax.Node{body})}
}

// tupleNode is a tuple as meta writes it.
func tupleNode(span source.Span, items []*syntax.Node) *syntax.Node {
	n := &syntax.Node{Form: syntax.Tuple, Span: span, Text: "(", Parts: items}
	if len(items) < 2 {
		n.Text = "⟨"
	}
	return n
}

// ExpandQuote is what `[| inside |]` means in a program of meta. It raises a syntax error
// at the first form for which the program has no constructor.
func ExpandQuote(program *syntax.Program, inside *syntax.Node) Expr {
	return newExpander(program, Options{}).quote(inside)
}

func (x *expander) quote(inside *syntax.Node) Expr {
	names := map[string]bool{}
	syntax.Walk(inside, func(n *syntax.Node) bool {
		if n.Form == syntax.Name || n.Form == syntax.Assign {
			names[n.Text] = true
		}
		return true
	})
	expansion := Expand(&syntax.Program{Body: inside, Names: names}, Options{KeepLetRec: true})
	return x.expand(x.vocabulary.Build(Tree(expansion)))
}

// libraryVocabulary is shared by all programs, and so is set up only once.
var libraryVocabulary = sync.OnceValue(func() *term.Vocabulary { return printAsQuotes(term.VocabularyOf(&syntax.Program{})) })

func vocabularyOf(program *syntax.Program) *term.Vocabulary {
	library, own := libraryVocabulary(), term.VocabularyOf(program)
	if own.IsLibrarys() {
		return library
	}
	return printAsQuotes(own)
}

func printAsQuotes(v *term.Vocabulary) *term.Vocabulary {
	for _, declared := range v.Types() {
		declared.Quote = v.Quote
	}
	return v
}
