package specialize

import "github.com/rung/rung/interp/internal/pass/specialize/partial"

// answers remembers, by their hash, costly calls that only worked something out from known values, such as an item of
// a known list. They hold anywhere, so they survive backtracking, and a second attempt at a function need not repeat them.
type answers map[uint64]answer

type answer struct {
	callee           *partial.Compound
	argument, result partial.Value
	// computed is set if the call made its result, which is then a constant. Any other result was there before.
	computed bool
}

// record is for a call that has ended and had no effect. It reports whether the call is one to remember.
func (known answers) record(m *partial.Maker, a *activation, result partial.Value) bool {
	computed := result.About().Born > a.start
	if m.Work-a.workBefore < worthRemembering || !a.isClosed() || computed && !partial.IsConstant(result) {
		return false
	}
	m.Work += partial.Step
	known[a.hash] = answer{a.callee, a.argument, result, computed}
	return true
}

// recall is the result of an earlier call like a, or nil. It leaves the marks that the whistle would find after the call.
func (known answers) recall(m *partial.Maker, a *activation) partial.Value {
	if !a.isClosed() {
		return nil
	}
	earlier, found := known[a.hash]
	if !found || !m.Identical(earlier.callee, a.callee) || !m.Identical(earlier.argument, a.argument) {
		return nil
	}
	partial.MarkTested(a.argument)
	for _, part := range a.callee.Parts {
		partial.MarkTested(part)
	}
	if earlier.computed {
		return m.Computed(a.site.Form, earlier.result.(*partial.Constant).Value)
	}
	return earlier.result
}

func (a *activation) isClosed() bool { return a.callee.Closed() && a.argument.About().Closed() }
