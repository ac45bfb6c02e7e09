package timeline

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// A run may look up a long list at every step. So that following it stays linear, the comparisons
// share a budget of parts. A difference that lies beyond it shows when the program uses that part.
const (
	firstBudget     = 1 << 20
	budgetPerLookup = 16
)

// likeness compares the values of two runs.
type likeness struct {
	a, b   *follower
	budget int
	free   map[core.Expr][]*resolve.Variable
}

type wordPair struct{ a, b code.Word }

// differ reports whether the values of the two runs' events are known to differ. What is still delayed is not known.
func (l *likeness) differ() bool {
	l.budget = max(l.budget, 0) + budgetPerLookup
	seen := map[wordPair]bool{}
	for pending := []wordPair{{l.a.value(), l.b.value()}}; len(pending) > 0 && l.budget > 0; l.budget-- {
		pair := wordPair{l.a.content(pending[0].a), l.b.content(pending[0].b)}
		if pending = pending[1:]; seen[pair] || l.a.isUnknown(pair.a) || l.b.isUnknown(pair.b) {
			continue
		}
		parts, alike := l.parts(pair)
		if !alike {
			return true
		}
		if len(parts) > 0 {
			seen[pair], pending = true, append(pending, parts...)
		}
	}
	return false
}

// parts pairs the components of two values, or the variables that two functions captured, if they are alike on the surface.
func (l *likeness) parts(pair wordPair) (parts []wordPair, alike bool) {
	x, y := l.a.Glimpse(pair.a), l.b.Glimpse(pair.b)
	switch kind := x.Kind(); {
	case kind != y.Kind():
		return nil, false
	case kind == value.CodeKind || kind == value.CellKind:
		return nil, true
	case kind == value.FunctionKind:
		return l.captured(pair)
	case !value.SameSurface(source.Span{}, value.Equal, x, y):
		return nil, false
	case l.a.KindOf(pair.a).IsCompound():
		fields := l.a.Fields(pair.a)
		for i, field := range fields[:min(len(fields), l.budget)] {
			parts = append(parts, wordPair{field, l.b.Field(pair.b, 1+i)})
		}
	}
	return parts, true
}

func (l *likeness) captured(pair wordPair) (parts []wordPair, alike bool) {
	form := l.a.Maker(pair.a).Form
	if form != l.b.Maker(pair.b).Form {
		return nil, false
	}
	if l.a.KindOf(pair.a) != code.KindClosure || !l.mayBeOtherClosures() {
		return nil, true
	}
	if _, known := l.free[form]; !known {
		l.free[form] = resolve.Resolve(form, resolve.Options{}).Free()
	}
	for _, variable := range l.free[form] {
		parts = append(parts, wordPair{l.cellOf(l.a, pair.a, variable.Name), l.cellOf(l.b, pair.b, variable.Name)})
	}
	return parts, true
}

// mayBeOtherClosures reports whether the events read different cells. If they read the same, they have
// the same closure, and a difference in what it captured has its cause where that is read.
func (l *likeness) mayBeOtherClosures() bool {
	x, y := l.a.event, l.b.event
	return l.a.Semantics.Scope == rungs.Lexical && l.b.Semantics.Scope == rungs.Lexical &&
		(binder(x.Cell) != binder(y.Cell) || core.Is[*core.Var](x.Delayed) || core.Is[*core.Var](y.Delayed))
}

// cellOf is the environment in which a closure finds a name, or Void.
func (l *likeness) cellOf(f *follower, closure code.Word, name string) code.Word {
	env := f.Field(closure, 1)
	for ; env != code.Void && f.Maker(env).Variable.Name != name; l.budget-- {
		env = f.Field(env, code.EnvParent)
	}
	return env
}

// content is what a cell holds or a thunk has kept, and any other word itself.
func (f *follower) content(w code.Word) code.Word {
	if f.KindOf(w) == code.KindEnvironment {
		w = f.Field(machine.Owner(f.Heap, w), code.EnvContent)
	}
	if f.KindOf(w) == code.KindForced {
		return f.Field(w, 1)
	}
	return w
}

func (f *follower) isUnknown(w code.Word) bool {
	return w == code.Void || f.KindOf(w) == code.KindThunk
}
