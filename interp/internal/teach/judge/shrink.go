package judge

import (
	"cmp"
	"slices"
)

// shrink makes a difference as small as it can. It takes the best program that one edit gives, and
// turns to the next, costlier kind of edit only when the last gives none.
func (s *search) shrink(d *difference, ruledOut map[uint64]bool) {
	edits := []func(*term) []*term{hoistings, s.rewritings, doubleHoistings, s.graftings}
	if s.hasty != nil {
		hurried := *s
		hurried.subject = s.hasty
		s, edits = &hurried, edits[:3]
	}
	for kind := 0; kind < len(edits); kind++ {
		candidates := slices.DeleteFunc(edits[kind](d.program), func(t *term) bool { return ruledOut[t.hash] || t.size > d.program.size })
		slices.SortStableFunc(candidates, func(a, b *term) int { return cmp.Or(a.size-b.size, a.weight-b.weight) })
		simpler := func(yield func(trial) bool) {
			for t := range s.trials(slices.Values(candidates), map[uint64]bool{}) {
				if t.isSimpler(d.trial) && !yield(t) {
					return
				}
			}
		}
		for found := range s.differences(simpler, func(agreed trial) { ruledOut[agreed.program.hash] = true }) {
			*d, kind = found, -1
			break
		}
	}
}

// isSimpler prefers, among programs of one size, one that has a value, and then one whose numbers differ: they show a slip more plainly.
func (t trial) isSimpler(other trial) bool {
	a, b := t.program, other.program
	switch {
	case a.size != b.size:
		return a.size < b.size
	case t.expected.hasValue() != other.expected.hasValue():
		return t.expected.hasValue()
	}
	return cmp.Or(repeatedNumbers(a)-repeatedNumbers(b), a.weight-b.weight, t.dullness()-other.dullness()) < 0
}

// dullness is 1 for a program that gives 0, as an assignment does, and much else by accident.
func (t trial) dullness() int {
	if t.expected.result == "0" {
		return 1
	}
	return 0
}

func repeatedNumbers(program *term) (repeats int) {
	var seen []int
	program.walk(func(t *term) {
		if t.form == number && slices.Contains(seen, t.number) {
			repeats++
		} else if t.form == number {
			seen = append(seen, t.number)
		}
	})
	return repeats
}

// everywhere lists the programs in which one term has been replaced by one of its variants.
func everywhere(t *term, variants func(*term) []*term) []*term {
	all := variants(t)
	for i, part := range t.parts {
		for _, changed := range everywhere(part, variants) {
			all = append(all, t.with(i, changed))
		}
	}
	return all
}

// hoistings replace a term by one from inside it, or by a constant.
func hoistings(program *term) []*term {
	return everywhere(program, func(t *term) (inside []*term) {
		if t.size > 1 {
			t.walk(func(inner *term) { inside = append(inside, inner) })
			inside = append(inside[1:], literal(0), literal(1), truth, falsehood)
		}
		return inside
	})
}

// doubleHoistings take out two forms at once, such as a λ and the call that it needs.
func doubleHoistings(program *term) (all []*term) {
	parts := func(t *term) []*term { return slices.Clone(t.parts) }
	for _, once := range everywhere(program, parts) {
		all = append(all, everywhere(once, parts)...)
		all = append(all, everywhere(once, func(t *term) []*term {
			if t.size > 1 {
				return nil
			}
			return leavesFor(once)
		})...)
	}
	return all
}

// leavesFor lists a few constants, and the program's variables.
func leavesFor(program *term) []*term {
	leaves := []*term{literal(0), literal(1), literal(2), truth, falsehood}
	for _, name := range namesIn(program) {
		leaves = append(leaves, named(variable, name))
	}
	return leaves
}

func namesIn(program *term) (names []string) {
	program.walk(func(t *term) {
		if names = append(names, t.names...); t.hasName() {
			names = append(names, t.name)
		}
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// rewritings say the same, or nearly, in a simpler way.
func (s *search) rewritings(program *term) []*term {
	leaves, names := leavesFor(program), namesIn(program)
	all := everywhere(program, func(t *term) []*term {
		variants := slices.Concat(leaves, reductions(t))
		if t.hasName() {
			for _, name := range plainNames {
				variants = append(variants, t.rebound(name), named(t.form, name, t.parts...))
			}
		}
		if len(t.parts) > 1 {
			variants = append(variants, node(sequence, t.parts[0], t.parts[1]), node(add, t.parts[0], t.parts[1]))
			variants = append(variants, nested(t.parts[0], t.parts[1])...)
		}
		if len(t.parts) > 2 {
			variants = append(variants, node(sequence, t.parts[0], t.parts[2]))
		}
		return variants
	})
	for _, old := range names {
		for _, name := range plainNames {
			all = append(all, program.swapped(old, name))
		}
	}
	return append(all, program.withZeroAndOneSwapped())
}

// nested puts one term in place of a constant of another: `f 0; f 0` becomes `f (f 0)`.
func nested(inner, outer *term) []*term {
	return everywhere(outer, func(t *term) []*term {
		if t.form != number {
			return nil
		}
		return []*term{inner}
	})
}

// reductions are the steps that evaluation or a compiler might take on a term.
func reductions(t *term) (all []*term) {
	switch t.form {
	case number:
		return []*term{literal(t.number / 2), literal(-t.number), literal(t.number - 1), literal(t.number + 1)}
	case text:
		return []*term{named(text, ""), named(text, "a")}
	case let:
		return []*term{t.parts[1].substituted(t.name, t.parts[0])}
	case project:
		return []*term{made(term{form: project, number: max(1, t.number-1), parts: t.parts})}
	case apply:
		callee, argument := t.parts[0], t.parts[1]
		if callee.form == lambda {
			return []*term{named(let, callee.name, argument, callee.parts[0])}
		}
	case tuple, letRec:
		for i := range t.parts {
			shorter := term{form: t.form, parts: slices.Delete(slices.Clone(t.parts), i, i+1)}
			if t.form == tuple {
				all = append(all, made(shorter))
			} else if i < len(t.names) && len(t.names) > 1 {
				shorter.names = slices.Delete(slices.Clone(t.names), i, i+1)
				all = append(all, made(shorter))
			}
		}
	default:
	}
	return all
}

// substituted replaces the free uses of a name. It may capture: the result is only a candidate.
func (t *term) substituted(name string, by *term) *term {
	if t.name == name && t.form == variable {
		return by
	}
	if t.name == name && t.form == assign && by.form == variable {
		t = named(assign, by.name, t.parts...)
	}
	for i, part := range t.parts {
		if !t.binds(name, i) {
			t = t.with(i, part.substituted(name, by))
		}
	}
	return t
}

// rebound is a let or a λ with another name for its variable.
func (t *term) rebound(name string) *term {
	renamed := named(t.form, name, t.parts...)
	for i, part := range t.parts {
		if t.binds(t.name, i) {
			renamed = renamed.with(i, part.substituted(t.name, named(variable, name)))
		}
	}
	return renamed
}

// swapped exchanges two names throughout.
func (t *term) swapped(a, b string) *term {
	swap := func(name string) string { return cmp.Or(map[string]string{a: b, b: a}[name], name) }
	var copied func(t *term) *term
	copied = func(t *term) *term {
		fresh := term{form: t.form, name: t.name, number: t.number}
		if t.hasName() {
			fresh.name = swap(t.name)
		}
		for _, name := range t.names {
			fresh.names = append(fresh.names, swap(name))
		}
		for _, part := range t.parts {
			fresh.parts = append(fresh.parts, copied(part))
		}
		return made(fresh)
	}
	return copied(t)
}

func (t *term) withZeroAndOneSwapped() *term {
	if t.form == number && (t.number == 0 || t.number == 1) {
		return literal(1 - t.number)
	}
	for i, part := range t.parts {
		t = t.with(i, part.withZeroAndOneSwapped())
	}
	return t
}

// graftings replace a term by any small program, or by a term from elsewhere in this one.
func (s *search) graftings(program *term) []*term {
	const mostGrafts = 300
	grafts := slices.Clone(s.small[:min(len(s.small), mostGrafts)])
	program.walk(func(t *term) { grafts = append(grafts, t) })
	return everywhere(program, func(t *term) (smaller []*term) {
		for _, graft := range grafts {
			if graft.size < t.size {
				smaller = append(smaller, graft)
			}
		}
		return smaller
	})
}
