package annotate

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Cause is where being dynamic starts: a form, or the name of one, and what is the matter with it.
type Cause struct {
	Form core.Expr
	Name string
	// Matter is the end of a message's id.
	Matter string
}

// Explain says why e is dynamic, be it the cause or a consequence.
func (c *Cause) Explain(e core.Expr) message.Message {
	const width = 40
	subject, matter := c.Name, message.New("annotate.matter."+c.Matter)
	if subject == "" {
		subject = core.Brief(c.Form, width)
	}
	if variable, ok := e.(*core.Var); e == c.Form || ok && variable.Name == c.Name {
		return message.New("annotate.itself", subject, matter)
	}
	return message.New("annotate.depends", subject, matter)
}
