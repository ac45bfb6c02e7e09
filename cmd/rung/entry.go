package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// entry gathers the lines of one entry of the REPL. From the look of each next line
// it guesses whether the entry goes on, and only where it may not is the parser asked.
type entry struct {
	text strings.Builder
	// first and last are lines with code on them, and blank is true if an empty line has followed last.
	first, last line
	codeLines   int
	blank       bool

	// These count what has been opened and not closed. A let is closed by its `in`.
	comments, brackets, lets int
	hasLetRec, hasCase       bool
	// unfinished is how often the parser has said that the entry stops too early.
	unfinished int
}

// line is a line's tokens, near enough. Comments are left out.
type line struct {
	text   string
	tokens []string
	indent int
	// comments is how many are open at its end.
	comments int
}

var (
	token       = regexp.MustCompile(`--.*|\(\*|"(?:[^"\\]|\\.)*"|“[^”]*”|λ|[\pL\pN_][\pL\pN\pM_']*|\.[<⟨~!]|[>⟩]\.|!\.|->|- |[=:<>!/]=|[^\s\pZ\p{Cf}]`)
	commentMark = regexp.MustCompile(`\(\*|\*\)`)

	openers = strings.Fields("( [ ⟨ 〈 .< .⟨")
	closers = strings.Fields(") ] ⟩ 〉 >. ⟩.")
	// infixes stand between two parts of a form, so an entry neither starts nor ends with one.
	infixes = append(strings.Fields("in and then else do of to deriving + * / % < > <= >= == != /= ≤ ≥ ≠ × & | : @ = := ≔ -> → . , ;"), "- ")
	// heads start a form that has `=` or `->` after some names.
	heads = strings.Fields("let letrec for data fun λ case")
)

// scan reads the line that comes after the entry so far.
func (e *entry) scan(text string) line {
	l := line{text: text, comments: e.comments}
	l.indent = utf8.RuneCountInString(text) - utf8.RuneCountInString(strings.TrimLeftFunc(text, unicode.IsSpace))
	for {
		pattern := token
		if l.comments > 0 {
			pattern = commentMark
		}
		at := pattern.FindStringIndex(text)
		if at == nil {
			return l
		}
		switch found := text[at[0]:at[1]]; {
		case found == "(*":
			l.comments++
		case found == "*)":
			l.comments--
		case !strings.HasPrefix(found, "--"):
			l.tokens = append(l.tokens, found)
		}
		text = text[at[1]:]
	}
}

func (e *entry) add(l line) {
	e.text.WriteString(l.text + "\n")
	e.blank = e.blank || e.comments == 0 && strings.TrimSpace(l.text) == ""
	if e.comments = l.comments; len(l.tokens) == 0 {
		return
	}
	if e.codeLines++; e.codeLines == 1 {
		e.first = l
	}
	e.last, e.blank = l, false
	for _, t := range l.tokens {
		switch {
		case slices.Contains(openers, t):
			e.brackets++
		case slices.Contains(closers, t):
			e.brackets--
		case t == "let" || t == "letrec":
			e.lets++
		case t == "in":
			e.lets--
		}
		e.hasLetRec, e.hasCase = e.hasLetRec || t == "letrec" || t == "rec", e.hasCase || t == "case"
	}
}

// boundary is what lies between an entry and the next line.
type boundary uint8

const (
	goesOn boundary = iota
	endsIfWhole
	ends
)

// The parser reads the entry from its start each time. To keep a long entry linear, it is asked
// this often in all, and soon only where no bracket or operator shows that the entry goes on.
const (
	freeAttempts = 10
	mostAttempts = 50
)

func (e *entry) boundaryBefore(next line) boundary {
	if e.codeLines == 0 || len(next.tokens) == 0 || e.comments > 0 || e.isContinuedBy(next) {
		return goesOn
	}
	if next.tokens[0] == "data" || strings.HasPrefix(next.text, "#lang") {
		return ends
	}
	indented, last := e.isIndented(next), e.lastToken()
	switch {
	// A `;` that ends a definition is only a habit from ML.
	case last == "in", last == ";" && (indented || e.lets <= 0), indented && !e.blank:
		return goesOn
	case e.blank && !indented && last != ";":
		return ends
	case e.unfinished >= mostAttempts, e.unfinished >= freeAttempts && (e.brackets > 0 || last != ";" && slices.Contains(infixes, last)):
		return goesOn
	}
	return endsIfWhole
}

// isContinuedBy reports whether a line starts as no entry can: with `in` or `else`, say, or as a binding or an arm.
func (e *entry) isContinuedBy(next line) bool {
	first := next.tokens[0]
	if first == "end" || slices.Contains(infixes, first) || slices.Contains(closers, first) {
		return true
	}
	for _, t := range next.tokens {
		initial, _ := utf8.DecodeRuneInString(t)
		switch {
		case slices.Contains(heads, t):
			return false
		case unicode.In(initial, unicode.L, unicode.N), strings.ContainsRune(`_,:∷-"“`, initial) && t != "->" && t != ":=", slices.Contains(openers, t), slices.Contains(closers, t):
		default:
			return t == "=" && e.hasLetRec || (t == "->" || t == "→") && e.hasCase
		}
	}
	return false
}

// looksOpen reports whether the layout of several lines suggests that more are to come, even if they parse.
func (e *entry) looksOpen() bool {
	return e.codeLines > 1 && !e.blank && (e.isIndented(e.last) || e.lastToken() == ";")
}

func (e *entry) isIndented(l line) bool { return l.indent > e.first.indent }

func (e *entry) lastToken() string { return e.last.tokens[len(e.last.tokens)-1] }
