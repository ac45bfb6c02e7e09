// Package transcript finds constructor terms in a Haskell or OCaml file, or in a
// session copied from a prompt. The engine reads them, and the page guesses from them what a text is.
package transcript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Term is where a term stands in a text, with the call of an evaluator around it if there is one.
type Term struct {
	Start, End int
	// Constructor is the outermost one, without its module.
	Constructor string
	// Foreign is true if the text up to the term cannot be the start of a Rung program.
	Foreign bool
}

// foreignOpenings are first words of files and sessions.
var foreignOpenings = []string{"module", "import", "type", "open", "GHCi", "OCaml"}

// Find lists the terms from an offset on, but for a prompt's answers to them.
//
// It reads the text as items, which start at the margin and go on over indented lines. An item is a
// term if a constructor follows its prompt and its header (`x =`, `let x : t =`, `- : t =`), where it has those.
func Find(text string, from int, isConstructor func(word string) bool) (terms []Term) {
	rest := SkipBlanks(text[from:])
	r := reader{text: text, margin: column(text, rest)}
	for first, foreign, asked := true, false, false; rest != ""; first = false {
		typed, prompted := cutPrompt(rest)
		body, headed := cutHeader(typed)
		constructor, called := outermost(body)
		word, afterWord := cutWord(typed)
		foreign = foreign || isSignature(afterWord) || first && (prompted || slices.Contains(foreignOpenings, word))
		// Without a prompt or a header, `eval (…` is rather a case of an evaluator, and `(…` the rest of an earlier line.
		isTerm := isConstructor(constructor) && (first || prompted || headed || !called && body[0] != '(')
		isAnswer := asked && !prompted
		if asked = isTerm && prompted || isAnswer; !isTerm {
			rest = r.nextItem(rest)
			continue
		}
		oneLine := prompted && strings.HasSuffix(strings.TrimSpace(rest[:len(rest)-len(typed)]), ">")
		for rest = r.nextItem(body); rest != "" && !oneLine && continuesTerm(rest, prompted || headed); {
			rest = r.nextItem(rest)
		}
		start, end := len(text)-len(body), len(text)-len(rest)
		if !isAnswer {
			isRungLet := word == "let" && slices.Contains(strings.Fields(body), "in")
			terms = append(terms, Term{start, end, constructor, foreign || first && !isRungLet})
		}
	}
	return terms
}

// cutPrompt takes off `# `, `utop # `, `ghci> `, `*Main> ` and their like.
func cutPrompt(item string) (typed string, found bool) {
	if typed, found = strings.CutPrefix(strings.TrimPrefix(item, "utop "), "#"); !found {
		name := strings.TrimLeftFunc(item, func(r rune) bool { return unicode.IsLetter(r) || r == '*' || r == '.' })
		typed, found = strings.CutPrefix(name, ">")
	}
	if !found {
		return item, false
	}
	return SkipBlanks(typed), true
}

// cutHeader takes off what names a term or gives its type, up to the `=`.
func cutHeader(item string) (body string, found bool) {
	word, rest := cutWord(item)
	switch {
	case word == "let" || word == "val":
		_, rest = cutWord(rest)
	case word == "" && strings.HasPrefix(item, "-"):
		rest = SkipBlanks(item[1:])
	case word == "" || IsCapitalised(word):
		return item, false
	}
	if strings.HasPrefix(rest, ":") {
		rest = SkipBlanks(strings.TrimLeftFunc(rest, func(r rune) bool { return inWord(r) || strings.ContainsRune(": .", r) }))
	}
	if body, found = strings.CutPrefix(rest, "="); !found {
		return item, false
	}
	return SkipBlanks(body), true
}

// isSignature reports whether `:: Expr`, or a type of a like name, comes next.
func isSignature(text string) bool {
	typ, found := strings.CutPrefix(text, "::")
	word, _ := cutWord(SkipBlanks(typ))
	return found && strings.HasPrefix(word, "Exp")
}

// outermost finds the first word of a term, past the call of an evaluator.
func outermost(body string) (constructor string, called bool) {
	if word, rest := cutWord(body); strings.HasPrefix(word, "eval") {
		body, called = rest, true
	}
	for strings.HasPrefix(body, "(") || strings.HasPrefix(body, "$") {
		body = SkipBlanks(body[1:])
	}
	for {
		if constructor, body = cutWord(body); constructor == "" || !strings.HasPrefix(body, ".") {
			return constructor, called
		}
		body = body[1:]
	}
}

// continuesTerm reports whether a line at the margin is more of the term before it.
// After a bare term, a stray word stays in it, to be reported.
func continuesTerm(item string, introduced bool) bool {
	_, prompted := cutPrompt(item)
	_, headed := cutHeader(item)
	word, rest := cutWord(item)
	isName := word != "" && unicode.IsLower(firstRune(word)) && word != "true" && word != "false"
	return !prompted && !headed && (!isName || !introduced && !strings.HasPrefix(rest, "::"))
}

// IsCapitalised reports whether a word could be a constructor.
func IsCapitalised(word string) bool { return unicode.IsUpper(firstRune(word)) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\'' }

// cutWord takes a word, which may be empty, and the blanks after it.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, inWord)
	return text[:len(text)-len(rest)], SkipBlanks(rest)
}
