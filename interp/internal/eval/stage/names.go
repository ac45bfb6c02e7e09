package stage

import (
	"github.com/rung/rung/interp/internal/lang/core"
)

// letNames chooses the names of inserted lets: the source's, where it named
// the work, and otherwise the letters that the source does not use, in turn.
type letNames struct {
	given   map[core.Expr]string
	letters []string
	next    int
}

func nameLets(program core.Expr) letNames {
	names := letNames{given: map[core.Expr]string{}}
	used := map[string]bool{}
	core.Walk(program, func(e core.Expr) bool {
		if name, ok := core.UsedName(e); ok {
			used[name] = true
		}
		if lam, ok := e.(*core.Lam); ok {
			used[lam.Param] = true
		}
		if let, ok := e.(*core.Let); ok {
			used[let.Name] = true
			names.given[e], names.given[unbracketed(let.Bound)] = let.Name, let.Name
		}
		return true
	})
	for letter := 'a'; letter <= 'z'; letter++ {
		if !used[string(letter)] {
			names.letters = append(names.letters, string(letter))
		}
	}
	if names.letters == nil {
		names.letters = []string{"a"}
	}
	return names
}

func unbracketed(e core.Expr) core.Expr {
	if bracket, ok := e.(*core.Bracket); ok {
		return bracket.Arg
	}
	return e
}

func (n *letNames) nameFor(e core.Expr) string {
	if name, ok := n.given[e]; ok {
		return name
	}
	n.next++
	return n.letters[(n.next-1)%len(n.letters)]
}
