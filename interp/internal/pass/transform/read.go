package transform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

func read(tree *syntax.Program, only []string) *program {
	p := &program{
		tree: tree, names: newNames(tree), assigned: map[string]bool{}, quotes: map[string]*syntax.Node{},
		library: map[*library.Definition]core.Expr{}, values: memo{}, quiet: memo{},
	}
	expansion := expand(tree)
	core.Walk(expansion, func(e core.Expr) bool {
		p.hasAbort, p.hasReset = p.hasAbort || core.Is[*core.Abort](e), p.hasReset || core.Is[*core.Reset](e)
		p.hasShift, p.hasCallcc = p.hasShift || core.Is[*core.Shift](e), p.hasCallcc || core.Is[*core.Callcc](e)
		return true
	})
	p.body = p.distinguish(expansion, quotesOf(tree))
	if len(only) > 0 {
		p.chosen = map[string]bool{}
	}
	core.Walk(p.body, func(e core.Expr) bool {
		if assignment, ok := e.(*core.Assign); ok {
			p.assigned[assignment.Name] = true
		}
		for name, lam := range definitions(e) {
			if slices.Contains(only, core.BaseName(name)) {
				p.chosen[lam.Param] = true
			}
		}
		return true
	})
	return p
}

// expand keeps constructors and cases as forms on every rung, so that they can be written back.
// Only below meta does a `_` in a pattern bind a name, so a program that reads one loses them.
func expand(tree *syntax.Program) core.Expr {
	asMeta, options := *tree, core.Options{KeepLetRec: true}
	asMeta.Meta = true
	e, readsWildcard := core.Expand(&asMeta, options), false
	core.Walk(e, func(e core.Expr) bool {
		name, _ := core.UsedName(e)
		readsWildcard = readsWildcard || name == "_"
		return true
	})
	if readsWildcard && !tree.Meta {
		return core.Expand(tree, options)
	}
	return e
}

func quotesOf(tree *syntax.Program) (quotes []*syntax.Node) {
	syntax.Walk(tree.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Quote {
			quotes = append(quotes, n)
		}
		return true
	})
	slices.SortFunc(quotes, func(a, b *syntax.Node) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return quotes
}

// reader gives each variable a name of its own, and tidies what the expansion made.
type reader struct {
	*program
	renamed   []string       // of each variable
	unvisited []*syntax.Node // the quotes, in the order of the text
}

func (p *program) distinguish(e core.Expr, quotes []*syntax.Node) core.Expr {
	resolved := resolve.Resolve(e, resolve.Options{})
	r := reader{p, make([]string, len(resolved.Variables)), quotes}
	var ownCells []*resolve.Variable
	for i, v := range resolved.Variables {
		switch {
		case v.Binder == nil && v.Assignments > 0 && p.tree.Meta && library.Has(v.Name):
			r.renamed[i], ownCells = p.Fresh(v.Name), append(ownCells, v)
		case v.Binder == nil:
			r.renamed[i] = v.Name
		case v.Name == "_" && len(v.Uses) > 0:
			r.renamed[i] = p.Fresh("x")
		default:
			r.renamed[i] = p.Fresh(v.Name)
		}
	}
	e = r.form(resolved.Root)
	for _, v := range ownCells { // To assign one of the library's names changes the program's own copy.
		e = let(core.From(e), r.renamed[v.Index], variable(core.From(e), v.Name), e)
	}
	return e
}

func (r *reader) form(n *resolve.Node) core.Expr {
	stack.Guard()
	if quote := r.quoteAround(n.Form); quote != nil {
		name := "[|" + strconv.Itoa(len(r.quotes)) + "|]"
		r.quotes[name] = quote
		return variable(core.At(quote.Span), name)
	}
	var names []string
	if n.Use != nil {
		names = append(names, r.renamed[n.Use.Index])
	}
	for _, scope := range n.Scopes {
		for _, v := range scope.Variables {
			names = append(names, r.renamed[v.Index])
		}
	}
	children := make([]core.Expr, len(n.Children))
	for i, child := range n.Children {
		children[i] = r.form(child)
	}
	return r.tidy(n, core.Respell(n.Form, children, names))
}

func (r *reader) quoteAround(e core.Expr) (quote *syntax.Node) {
	if len(r.unvisited) > 0 && core.Is[*core.Construct](e) && r.unvisited[0].Span.Start <= e.Span().Start && e.Span().End <= r.unvisited[0].Span.End {
		quote, r.unvisited = r.unvisited[0], r.unvisited[1:]
	}
	return quote
}

// tidy is e, which was made from n, as a person would have written it.
func (r *reader) tidy(n *resolve.Node, e core.Expr) core.Expr {
	switch e := e.(type) {
	case *core.LetRec:
		return r.splitLetRec(n, e)
	case *core.Let:
		if base := core.BaseName(e.Name); strings.HasPrefix(base, "_from") && !r.tree.Names[base] {
			return r.forLoop(e)
		}
	case *core.Lam:
		if r.isConstructor(e) {
			r.spell(e.Param, plainName(e.Param))
		}
	case *core.App:
		return r.giveField(e, e.Fun)
	case *core.Tuple:
		e.Round = r.tree.Meta
	case *core.Const, *core.Var, *core.Assign, *core.Seq, *core.If, *core.While, *core.Binary, *core.Proj, *core.Print, *core.Error,
		core.Control, core.Staging, core.Meta:
	}
	return e
}

// forLoop binds the bounds of a `for` where its expansion assigns them. Only a continuation that a bound captures could tell.
func (r *reader) forLoop(from *core.Let) core.Expr {
	limit := from.Body.(*core.Let)
	setFrom := limit.Body.(*core.Seq)
	setLimit := setFrom.Second.(*core.Seq)
	counter := setLimit.Second.(*core.Let)
	first, last := setFrom.First.(*core.Assign).Value, setLimit.First.(*core.Assign).Value
	if r.canResume() && (!r.isQuiet(first) || !r.isQuiet(last)) {
		return from
	}
	r.spell(limit.Name, "limit")
	return let(from.At, counter.Name, first, let(from.At, limit.Name, last, counter.Body))
}

// isConstructor reports whether a λ is the expansion of a constructor that lacks fields.
func (r *reader) isConstructor(lam *core.Lam) bool {
	if r.tree.Names[core.BaseName(lam.Param)] {
		return false
	}
	inner, isCurried := lam.Body.(*core.Lam)
	return core.Is[*core.Construct](lam.Body) && lam.Body.Span() == lam.Span() || isCurried && inner.At == lam.At && r.spellings[inner.Param] != ""
}

// giveField turns `(λa. λb. C a b) x` into `let a = x in λb. C a b`, so that no redex comes of a constructor.
func (r *reader) giveField(call *core.App, fun core.Expr) core.Expr {
	stack.Guard()
	if given, ok := fun.(*core.Let); ok && given.At == call.At && r.spellings[given.Name] != "" {
		return let(given.At, given.Name, given.Bound, r.giveField(call, given.Body))
	}
	if lam, ok := fun.(*core.Lam); ok && lam.At == call.At && r.isConstructor(lam) {
		return let(call.At, lam.Param, call.Arg, lam.Body)
	}
	return &core.App{At: call.At, Fun: fun, Arg: call.Arg}
}
