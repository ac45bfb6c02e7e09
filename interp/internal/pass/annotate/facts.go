package annotate

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/lang/core"
)

// fact is the claim that something is dynamic. It is false until it has a cause.
type fact struct {
	cause   *cause
	follows []implication
}

// implication leads to a fact, which takes over the cause unless the implication has its own.
type implication struct {
	to    *fact
	cause *cause
}

func (f *fact) holds() bool { return f.cause != nil }

func (f *fact) implies(others ...*fact) {
	for _, other := range others {
		f.impliesBecause(other, nil)
	}
}

func (f *fact) impliesBecause(other *fact, c *cause) {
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

// cause is where being dynamic starts: a form, or the name of one, and what is the matter with it.
type cause struct {
	form core.Expr
	name string
	// matter is the end of a message's id.
	matter string
}

func because(n *node, matter string) *cause { return &cause{form: n.Expr, matter: matter} }

// explain says why e is dynamic, be it the cause or a consequence.
func (c *cause) explain(e core.Expr) message.Message {
	const width = 40
	subject, matter := c.name, message.New("annotate.matter."+c.matter)
	if subject == "" {
		subject = core.Brief(c.form, width)
	}
	if variable, ok := e.(*core.Var); e == c.form || ok && variable.Name == c.name {
		return message.New("annotate.itself", subject, matter)
	}
	return message.New("annotate.depends", subject, matter)
}
