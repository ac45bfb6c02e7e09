package program

import (
	"slices"
	"strings"
	"unicode"
)

var termConstructors = strings.Fields(`ConstNum ConstBool Int Bool Add Sub Mul Var Let Seq Assign LtNum If While
	Abort Lam Fun App Tuple Proj Shift Reset Lift`)

// GuessTerm returns "haskell" or "ocaml" for a text that starts like a constructor
// term, and otherwise "". A Rung program cannot start so, as that name would be unbound.
func GuessTerm(text string) string {
	text = strings.TrimLeft(skipComments(text), "( ")
	word := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
	known := func(name string) bool { return slices.Contains(termConstructors, name) }
	switch {
	case known(strings.TrimSuffix(word, "S")):
		return "ocaml"
	case known(strings.TrimPrefix(word, "Expr")), known(strings.TrimPrefix(word, "E")):
		return "haskell"
	}
	return ""
}
