package generate

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Shrink is a small program that still fails: the expansion, with one form after
// another replaced by a part of it or by 0. If the expansion passes, it is the program itself.
func Shrink(program string, fails func(program string) bool) string {
	e := core.Read(program, core.Options{KeepLetRec: true})
	if !fails(core.Text(e)) {
		return program
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for _, candidate := range smaller(e) {
			if shrunk = fails(core.Text(candidate)); shrunk {
				e = candidate
				break
			}
		}
	}
	return core.Text(e)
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
