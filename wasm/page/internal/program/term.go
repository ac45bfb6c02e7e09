package program

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/transcript"
)

var termConstructors = strings.Fields(`ConstNum ConstBool ConstString Int Bool String Nil Var Lam Fun App Let LetRec Assign Seq
	If While For Tuple Proj Add Sub Mul Div Mod Concat LtNum LeNum GtNum GeNum Lt Le Gt Ge Eq Ne And Or Not Neg
	Print Error Abort Reset Shift Callcc Lift Run Bracket Escape`)

// GuessTerm returns "haskell" or "ocaml" for a text that holds a constructor
// term and cannot be a Rung program, and otherwise "".
func GuessTerm(text string) string {
	const mostBytes = 64 << 10 // The guess follows each keystroke.
	_, afterLang := findLangName(text)
	text = text[afterLang:min(len(text), afterLang+mostBytes)]
	terms := transcript.Find(text, 0, func(word string) bool { return languageOf(word) != "" })
	if len(terms) == 0 || !terms[0].Foreign {
		return ""
	}
	return languageOf(terms[0].Constructor)
}

func languageOf(constructor string) string {
	known := func(name string) bool { return slices.Contains(termConstructors, name) }
	switch {
	case known(strings.TrimSuffix(constructor, "S")):
		return "ocaml"
	case known(strings.TrimPrefix(constructor, "Expr")), known(strings.TrimPrefix(constructor, "E")):
		return "haskell"
	}
	return ""
}
