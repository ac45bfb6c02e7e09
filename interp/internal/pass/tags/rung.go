package tags

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// rungTarget writes tagged code as Rung.
type rungTarget struct{}

const rungDeclaration = "data Value = VInt n | VBool b | VFun f"

// With the wrong tag, a helper uses the value as it was asked to. That is a type error, as it is without tags.
var rungHelpers = []definition{
	{"f_int", "let f_int v = case v of VInt n -> n | _ -> π2(v) + 0 in"},
	{"f_bool", "let f_bool v = case v of VBool b -> b | _ -> not π2(v) in"},
	{"take_fun", "let take_fun v x = case v of VFun f -> f x | _ -> π2(v) x in"},
	{"untag", "let untag v = π2(v) in"},
}

func (rungTarget) leftToRight() bool { return true }

func (rungTarget) safeName(name string) string {
	if name == "VInt" || name == "VBool" || name == "VFun" || defines(rungHelpers, name) {
		return name + "'"
	}
	return name
}

func (rungTarget) compare(g *tagger, e *core.Binary, left, right piece) core.Expr {
	return &core.Binary{At: e.At, Op: e.Op, Left: g.untag(left), Right: g.untag(right)}
}

func (rungTarget) print(g *tagger, at core.At, arg piece) core.Expr {
	return &core.Print{At: at, Arg: g.untag(arg)}
}

// The result keeps its tag only where all values do.
func (rungTarget) program(g *tagger, code piece) (string, []core.Mapping) {
	if !g.all {
		code.Expr = g.untag(code)
	}
	prelude := g.prelude(rungDeclaration, rungHelpers)
	text, forms := core.LayoutMapped(resolve.Rename(code.Expr))
	for i := range forms {
		forms[i].Start += len(prelude)
		forms[i].End += len(prelude)
	}
	return prelude + text, forms
}

// untag is the value of p without its tag, whichever that is.
func (g *tagger) untag(p piece) core.Expr {
	if p.as != tagged {
		return p.Expr
	}
	return g.tag("untag", p.Expr)
}
