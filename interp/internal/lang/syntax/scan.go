package syntax

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// Token is a token for an editor, which must make sense of a text that is no program yet.
type Token struct {
	source.Span
	// Text is spelt in one way however it was typed: "->" for →, and "λ" for \ and fun.
	Text string
	// IsWord is true for a name and for a reserved word.
	IsName, IsWord bool
	// OfPattern says that a pattern can hold the token, and EndsExpression that an expression can end in it.
	OfPattern, EndsExpression bool
	// A token that starts a line may start the next binding of a letrec, or the next arm of a case.
	StartsLine, StartsBinding, StartsArm bool
	// OpensBlock is true for a `do` whose body goes on to an `end`.
	OpensBlock bool
}

// Scan lists a file's tokens, and leaves out what cannot be read. Only a text beyond a limit is an error.
func Scan(file *source.File) []Token {
	CheckSize(file.Whole())
	l := lexer{Cursor: Cursor{Text: file.Text}}
	for raised := fault.Catch(l.run); raised != nil; raised = fault.Catch(l.run) {
		if raised.Kind != fault.Syntax {
			panic(raised)
		}
		l.Offset = max(l.Offset, raised.At.End)
	}
	p := parser{Program: &Program{File: file}, lineStart: lineStart{token: -1}}
	p.tokens = append(slices.Clip(l.tokens), token{kind: tEOF})
	scanned := make([]Token, len(l.tokens))
	for i := range scanned {
		p.next = i
		t := p.peek()
		scanned[i] = Token{
			Span: t.Span, Text: cmp.Or(otherSpellings[t.kind], spellings[t.kind], p.text(t)),
			IsName: t.kind == tName, IsWord: t.kind == tName || t.kind.isReserved(),
			OfPattern: t.kind.isOfPattern(), EndsExpression: t.kind.endsExpression(),
			StartsLine: t.startsLine, StartsBinding: p.atBinding(), StartsArm: p.atArm(),
			OpensBlock: t.kind == tDo && (p.ahead(1).startsLine || p.endMatches(i)),
		}
	}
	return scanned
}

var otherSpellings = map[kind]string{tLambda: "λ", tFun: "λ", tCons: "::"}
