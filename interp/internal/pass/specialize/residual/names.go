package residual

import (
	"cmp"
	"strconv"

	"github.com/rung/rung/interp/internal/lang/core"
)

// names gives each variable and function a unique name, which resolve.Rename later shortens.
type names struct {
	namer       core.Namer
	given       map[Operand]string
	definitions map[string]int
}

func newNames() *names { return &names{given: map[Operand]string{}, definitions: map[string]int{}} }

func (n *names) unused() string { return n.namer.Fresh("_") }

func (n *names) variable(v *Variable) string {
	if v.uses == 0 {
		return n.unused()
	}
	if n.given[v] == "" {
		n.given[v] = n.namer.Fresh(cmp.Or(v.Name, "v"))
	}
	return n.given[v]
}

func (n *names) share(v, with *Variable) { n.given[v] = n.variable(with) }

func (n *names) function(f *Function) string {
	if n.given[f] == "" {
		n.given[f] = n.definition(cmp.Or(f.Name, "f"))
	}
	return n.given[f]
}

// definition numbers the versions of a function even where one could hide another: that would mislead a reader.
func (n *names) definition(base string) string {
	if n.definitions[base]++; n.definitions[base] > 1 {
		base += "_" + strconv.Itoa(n.definitions[base])
	}
	return n.namer.Fresh(base)
}

// find lists the functions that a program defines, with the names that they have in its renamed copy.
func (n *names) find(program, renamed core.Expr) (definitions []Definition) {
	functions := map[string]*Function{}
	for operand, name := range n.given {
		if f, ok := operand.(*Function); ok {
			functions[name] = f
		}
	}
	final := boundNames(renamed)
	for i, name := range boundNames(program) {
		if f := functions[name]; f != nil {
			definitions = append(definitions, Definition{f, final[i]})
		}
	}
	return definitions
}

func boundNames(program core.Expr) (names []string) {
	core.Walk(program, func(e core.Expr) bool {
		for _, scope := range core.Scopes(e) {
			names = append(names, scope.Names...)
		}
		return true
	})
	return names
}
