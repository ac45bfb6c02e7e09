package specialize

// history is what backtracking needs besides checkpoints.
//
// A step asks to backtrack, and the machine does so once the step has returned. All that the step does
// after asking is undone too, so it need only stop early where it lacks something to go on with.
type history struct {
	// origin is the first state, and before is the one at the start of the current step.
	origin *state
	before state
	// retry is what the current step has asked for, if anything.
	retry *retry
}

type retry struct {
	from *state
	then func()
}

// checkpoint is the start of the current step.
func (h *history) checkpoint() *state { return new(h.before) }

// backtrack asks to abandon all that was done since a checkpoint, and then to call a function, which may
// be nil. Unless that sets another task, the step that followed the checkpoint is taken again. Only the first request of a step counts.
func (h *history) backtrack(checkpoint *state, then func()) {
	if h.retry == nil {
		h.retry = &retry{checkpoint, then}
	}
}

// redo is backtrack for when a new decision will make the same step take another course.
func (h *history) redo(checkpoint *state) { h.backtrack(checkpoint, nil) }

// goBack backtracks, if that was asked for.
func (s *speculator) goBack() {
	for s.retry != nil {
		r := s.retry
		for u := s.undo; u != r.from.undo; u = u.earlier {
			u.reverse()
		}
		if s.state, s.before, s.retry = *r.from, *r.from, nil; r.then != nil {
			r.then()
		}
	}
}

type undo struct {
	reverse func()
	earlier *undo
}

// onBacktrack records how to reverse a change to something outside the state.
func (s *state) onBacktrack(reverse func()) { s.undo = &undo{reverse, s.undo} }

// remember sets a map's entry until the machine backtracks past this point.
func remember[K comparable, V any](s *state, table map[K]V, key K, v V) {
	old, had := table[key]
	table[key] = v
	s.onBacktrack(func() {
		if table[key] = old; !had {
			delete(table, key)
		}
	})
}
