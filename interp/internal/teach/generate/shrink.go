package generate

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Shrink is a small program that still fails: the expansion, with one form after
// another replaced by a part of it or by 0. If the expansion passes, it is the program itself.
func Shrink(program string, fails func(program string) bool) string {
	tree := syntax.Parse(source.Decode(program))
	write := core.Text
	if tree.Meta {
		write = func(e core.Expr) string {
			return syntax.Format(&syntax.Program{Lang: tree.Lang, Meta: true, Types: tree.Types, Body: core.Tree(e)}, false)
		}
	}
	e := core.Expand(tree, core.Options{KeepLetRec: true})
	if !fails(write(e)) {
		return program
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for _, candidate := range smaller(e) {
			if shrunk = fails(write(candidate)); shrunk {
				e = candidate
				break
			}
		}
	}
	return write(e)
}

// smaller lists the programs that are e with one form replaced, the largest changes first.
func smaller(e core.Expr) []core.Expr {
	children := core.Children(e)
	if len(children) == 0 {
		return nil
	}
	candidates := append(core.Children(e), &core.Const{Value: value.Int(0)})
	for i, child := range children {
		for _, replacement := range smaller(child) {
			changed := core.Children(e)
			changed[i] = replacement
			candidates = append(candidates, core.Rebuild(e, changed))
		}
	}
	return candidates
}
