package annotate

// fact is the claim that something is dynamic. It is false until it has a cause.
type fact struct {
	cause   *Cause
	follows []implication
}

// implication leads to a fact, which takes over the cause unless the implication has its own.
type implication struct {
	to    *fact
	cause *Cause
}

func (f *fact) holds() bool { return f.cause != nil }

func (f *fact) implies(others ...*fact) {
	for _, other := range others {
		f.impliesBecause(other, nil)
	}
}

func (f *fact) impliesBecause(other *fact, c *Cause) {
	f.follows = append(f.follows, implication{other, c})
}

// establish makes the facts true, and all that follow from them. It goes
// breadth first, so that each fact gets the cause that is nearest to it.
func establish(pending []implication) {
	for ; len(pending) > 0; pending = pending[1:] {
		f := pending[0].to
		if f.holds() {
			continue
		}
		f.cause = pending[0].cause
		for _, next := range f.follows {
			if next.cause == nil {
				next.cause = f.cause
			}
			pending = append(pending, next)
		}
	}
}

func because(n *node, matter string) *Cause { return &Cause{Form: n.Expr, Matter: matter} }
