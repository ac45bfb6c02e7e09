package transform

import "slices"

// This file chooses the families that each pass changes.

// chooseForCPS marks the families that get a continuation. It reports whether the control operators can become functions.
func (g *callGraph) chooseForCPS() (convertsControl bool) {
	if g.chosen == nil {
		for _, f := range g.families {
			f.transformed = !f.isPassedOut() && (len(f.members) > 0 || g.jumps[f.known] || f.known == "" && !f.flowType.isForeign)
		}
		return true
	}
	// They can unless a function that is left as it was would stand between an operator and its delimiter.
	isConverted := func(f *function) bool { return f == nil || f.family.transformed }
	g.spreadContinuations(true)
	if all(g.captures, isConverted) && all(g.families, func(f *family) bool {
		return !f.transformed || all(f.calls, func(c *call) bool { return isConverted(c.inside) })
	}) {
		return g.control != control{}
	}
	g.spreadContinuations(false)
	return false
}

// spreadContinuations marks the chosen functions, and those inside them that need a continuation to pass on or to capture.
func (g *callGraph) spreadContinuations(convertsControl bool) {
	var pending []*family
	need := func(f *function) {
		if f != nil && (f.isChosen || g.wrappers[f.lams[0].Param] != "") {
			pending = append(pending, f.family)
		}
	}
	for _, f := range g.families {
		f.transformed = false
		if convertsControl && g.jumps[f.known] || slices.ContainsFunc(f.members, func(f *function) bool { return g.chosen[f.lams[0].Param] }) {
			pending = append(pending, f)
		}
	}
	if convertsControl {
		for _, f := range g.captures {
			need(f)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !f.transformed {
			f.transformed = true
			for _, c := range f.calls {
				need(c.inside)
			}
		}
	}
}

// chooseForDefun marks the families that become a type: with `--only`, those that a chosen function makes or calls.
func (g *callGraph) chooseForDefun() {
	isChosen := func(f *function) bool { return f != nil && f.isChosen }
	for _, f := range g.families {
		f.transformed = f.known == "" && len(f.members) > 0 && !f.isPassedOut() &&
			(g.chosen == nil || slices.ContainsFunc(f.members, isChosen) || slices.ContainsFunc(f.calls, func(c *call) bool { return isChosen(c.inside) }))
	}
}

// isPassedOut reports whether an input may call the family's functions, which must then stay as they are.
func (f *family) isPassedOut() bool { return f.known == "" && f.flowType.isPassedOut }
