package syntax

import (
	"maps"
	"slices"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

// token is kept small, as a program may have millions: its text is read from the file when needed.
type token struct {
	source.Span
	kind       kind
	op         value.Op // of a tOperator or a tMinus
	form       Form     // of a tWord or a tPrefix
	startsLine bool
	spare      bool // the printer writes no token for it: a parenthesis that only groups, or the sign of a literal
}

type kind uint8

const (
	tEOF     kind = iota
	tInvalid      // the last token of a text that cannot be read to its end
	tInteger
	tString
	tName
	tLang
	tPrefix // πk .~ .!
	tOperator
	tMinus
	tAndAlso
	tOrElse
	tCons
	tAppend
	tAssign
	tEquals
	tArrow
	tDot
	tComma
	tSemicolon
	tBar
	tLambda

	// Each opening bracket is followed by the one that closes it.
	tOpenRound
	tCloseRound
	tOpenSquare
	tCloseSquare
	tOpenAngle
	tCloseAngle
	tOpenCode
	tCloseCode
	tOpenQuote
	tCloseQuote

	// Reserved words.
	tLet
	tLetRec
	tAnd
	tIn
	tFun
	tIf
	tThen
	tElse
	tWhile
	tFor
	tTo
	tDo
	tEnd
	tCase
	tOf
	tData
	tTrue
	tFalse
	tNil
	tWord
)

func (k kind) isBracket() bool  { return tOpenRound <= k && k <= tCloseQuote }
func (k kind) opens() bool      { return k.isBracket() && (k-tOpenRound)%2 == 0 }
func (k kind) closes() bool     { return k.isBracket() && !k.opens() }
func (k kind) closer() kind     { return k + 1 }
func (k kind) isReserved() bool { return k >= tLet }

func (k kind) startsAtom() bool {
	return k == tName || k.isLiteral() || k == tPrefix || k == tWord || k.opens()
}

func (k kind) startsLambda() bool { return k == tLambda || k == tFun }

// startsOpenForm reports whether k starts a form that reaches as far right as it can.
func (k kind) startsOpenForm() bool {
	return k.startsLambda() || k == tLet || k == tLetRec || k == tIf || k == tCase || k == tWhile || k == tFor
}

func (k kind) startsExpression() bool { return k.startsAtom() || k.startsOpenForm() || k == tMinus }

func (k kind) endsExpression() bool { return k == tName || k.isLiteral() || k.closes() || k == tEnd }

func (k kind) startsBinder() bool {
	return k == tName || k.opens() && k != tOpenCode && k != tOpenQuote
}

func (k kind) isLiteral() bool {
	return k == tInteger || k == tString || k == tTrue || k == tFalse || k == tNil
}

func (k kind) isOfPattern() bool {
	return k == tName || k.isLiteral() || k.isBracket() || k == tComma || k == tCons || k == tMinus
}

// endsHead reports whether k can follow binders.
func (k kind) endsHead() bool { return k == tEquals || k == tDot || k == tArrow }

// spellings is how the printer and the errors write the tokens that they name.
var spellings = map[kind]string{
	tEquals: "=", tArrow: "->", tDot: ".", tIn: "in", tThen: "then", tTo: "to", tDo: "do", tEnd: "end", tOf: "of",
	tOpenRound: "(", tCloseRound: ")", tOpenSquare: "[", tCloseSquare: "]",
	tOpenAngle: "⟨", tCloseAngle: "⟩", tOpenCode: ".<", tCloseCode: ">.", tOpenQuote: "[|", tCloseQuote: "|]",
}

var reserved = func() map[string]token {
	all := map[string]token{
		"let": {kind: tLet}, "letrec": {kind: tLetRec}, "and": {kind: tAnd}, "in": {kind: tIn}, "fun": {kind: tFun},
		"if": {kind: tIf}, "then": {kind: tThen}, "else": {kind: tElse},
		"while": {kind: tWhile}, "for": {kind: tFor}, "to": {kind: tTo}, "do": {kind: tDo}, "end": {kind: tEnd},
		"case": {kind: tCase}, "of": {kind: tOf}, "data": {kind: tData}, "nil": {kind: tNil},
		"true": {kind: tTrue}, "True": {kind: tTrue}, "false": {kind: tFalse}, "False": {kind: tFalse},
	}
	for form := range formCount {
		if word := form.Keyword(); word != "" {
			all[word] = token{kind: tWord, form: form}
		}
	}
	return all
}()

// Reserved lists the words that cannot be names, in alphabetical order.
func Reserved() []string { return slices.Sorted(maps.Keys(reserved)) }

func operator(op value.Op) token { return token{kind: tOperator, op: op} }

func (t *token) is(op value.Op) bool { return t.kind == tOperator && t.op == op }

// symbols is keyed by one character, or by two; the longer wins.
var symbols = map[[2]rune]token{
	{'+'}: operator(value.Add), {'+', '+'}: operator(value.Join), {'-'}: {kind: tMinus, op: value.Sub},
	{'*'}: operator(value.Mul), {'×'}: operator(value.Mul), {'/'}: operator(value.Div), {'%'}: operator(value.Mod),
	{'<'}: operator(value.Less), {'<', '='}: operator(value.LessEq), {'≤'}: operator(value.LessEq),
	{'>'}: operator(value.Greater), {'>', '='}: operator(value.GreaterEq), {'≥'}: operator(value.GreaterEq),
	{'=', '='}: operator(value.Equal), {'!', '='}: operator(value.NotEqual), {'≠'}: operator(value.NotEqual),
	{'/', '='}: operator(value.NotEqual), {'<', '>'}: operator(value.NotEqual),
	{'&', '&'}: {kind: tAndAlso}, {'|', '|'}: {kind: tOrElse},
	{':', '='}: {kind: tAssign}, {'≔'}: {kind: tAssign}, {'='}: {kind: tEquals},
	{'-', '>'}: {kind: tArrow}, {'→'}: {kind: tArrow}, {'λ'}: {kind: tLambda}, {'\\'}: {kind: tLambda},
	{'.'}: {kind: tDot}, {','}: {kind: tComma}, {';'}: {kind: tSemicolon}, {'|'}: {kind: tBar},
	{'('}: {kind: tOpenRound}, {')'}: {kind: tCloseRound}, {'['}: {kind: tOpenSquare}, {']'}: {kind: tCloseSquare},
	{':', ':'}: {kind: tCons}, {'∷'}: {kind: tCons}, {'@'}: {kind: tAppend}, {'[', '|'}: {kind: tOpenQuote}, {'|', ']'}: {kind: tCloseQuote},
	{'⟨'}: {kind: tOpenAngle}, {'⟩'}: {kind: tCloseAngle},
	{'.', '<'}: {kind: tOpenCode}, {'.', '⟨'}: {kind: tOpenCode}, {'>', '.'}: {kind: tCloseCode}, {'⟩', '.'}: {kind: tCloseCode},
	{'.', '~'}: {kind: tPrefix, form: Escape}, {'.', '!'}: {kind: tPrefix, form: Run}, {'!', '.'}: {kind: tPrefix, form: Run},
}
