package tags

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// Rung writes tagged code as Rung.
type Rung struct{}

const rungDeclaration = "data Value = VInt n | VBool b | VFun f"

// With the wrong tag, a helper uses the value as it was asked to. That is a type error, as it is without tags.
var rungHelpers = []Definition{
	{"f_int", "let f_int v = case v of VInt n -> n | _ -> π2(v) + 0 in"},
	{"f_bool", "let f_bool v = case v of VBool b -> b | _ -> not π2(v) in"},
	{"take_fun", "let take_fun v x = case v of VFun f -> f x | _ -> π2(v) x in"},
	{"untag", "let untag v = π2(v) in"},
}

// LeftToRight is true: it is Rung's own order.
func (Rung) LeftToRight() bool { return true }

// SafeName keeps clear of the tags and the helpers.
func (Rung) SafeName(name string) string {
	if name == "VInt" || name == "VBool" || name == "VFun" || Defines(rungHelpers, name) {
		return name + "'"
	}
	return name
}

// Compare takes the tags off, as == takes any values.
func (Rung) Compare(g *Tagger, e *core.Binary, left, right Piece) core.Expr {
	return &core.Binary{At: e.At, Op: e.Op, Left: g.untag(left), Right: g.untag(right)}
}

// Print takes the tag off.
func (Rung) Print(g *Tagger, at core.At, arg Piece) core.Expr {
	return &core.Print{At: at, Arg: g.untag(arg)}
}

// Program lets the result keep its tag only where all values do.
func (Rung) Program(g *Tagger, code Piece) (string, []core.Mapping) {
	if !g.All {
		code.Expr = g.untag(code)
	}
	prelude := g.Prelude(rungDeclaration, rungHelpers)
	text, forms := core.LayoutMapped(resolve.Rename(code.Expr))
	for i := range forms {
		forms[i].Start += len(prelude)
		forms[i].End += len(prelude)
	}
	return prelude + text, forms
}

// untag is the value of p without its tag, whichever that is.
func (g *Tagger) untag(p Piece) core.Expr {
	if p.As != Tagged {
		return p.Expr
	}
	return g.tag("untag", p.Expr)
}
