package residual

import (
	"github.com/rung/rung/interp/internal/core"
	"github.com/rung/rung/interp/internal/syntax"
)

// names gives each variable and function a unique name, which core.Rename later shortens.
type names struct {
	namer core.Namer
	given map[Operand]string
}

func (n *names) unused() string { return n.namer.Fresh("_") }

func (n *names) variable(v *Variable) string {
	if v.uses == 0 {
		return n.unused()
	}
	return n.of(v, v.Name, "v")
}

func (n *names) function(f *Function) string { return n.of(f, f.Name, "f") }

func (n *names) share(v, with *Variable) { n.given[v] = n.variable(with) }

func (n *names) of(owner Operand, suggested, otherwise string) string {
	if _, named := n.given[owner]; !named {
		// A suggestion may be any string of the program, such as a key in an interpreter's environment.
		if !syntax.IsName(suggested) || suggested == "_" || syntax.Plain(suggested) != suggested {
			suggested = otherwise
		}
		n.given[owner] = n.namer.Fresh(suggested)
	}
	return n.given[owner]
}
