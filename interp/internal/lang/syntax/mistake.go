package syntax

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file words the parser's errors, and guesses what a beginner meant.

func (p *parser) quote(span source.Span) string { return p.File.Clip(span, quoted) }

// unexpected is the error for the next token, where something else (if it can be named) was wanted.
func (p *parser) unexpected(wanted message.Message) *fault.Error {
	found := p.peek()
	var err *fault.Error
	switch {
	case found.kind == tInvalid:
		panic(p.unreadable) // raised here, so that no caller adds a hint that does not fit it
	case found.kind == tEOF:
		err = syntaxError(found.Span, "syntax.unfinished", wanted)
	case wanted.ID == "" && found.kind == tEquals:
		err = syntaxError(found.Span, "syntax.equals-sign")
	case wanted.ID == "":
		err = syntaxError(found.Span, "syntax.unexpected", p.quote(found.Span))
	default:
		err = syntaxError(found.Span, "syntax.expected", wanted, p.quote(found.Span))
	}
	err.Hint = p.guess()
	return err
}

// missing is the error for a form that does not go on with the token it needs.
func (p *parser) missing(k kind, opener *token) *fault.Error {
	// At the prompt, the `in` may be yet to come.
	if k == tIn && !p.at(tInvalid) && (!p.at(tEOF) || p.definition < 0) {
		if err := p.lostIn(opener); err != nil {
			return err
		}
	}
	if head := p.headInside(opener); head != nil {
		return syntaxError(head.Span, "syntax.expected", code(spellings[k]), p.quote(head.Span)).
			WithHint("syntax.needs-closer", p.text(opener), p.File.Line(opener.Start), spellings[k])
	}
	afterExpression := !k.endsHead()
	if p.at(tEquals) && afterExpression {
		err := p.unexpected(message.Message{})
		if opener.kind == tLetRec && k == tIn {
			return err.WithHint("syntax.equals.letrec")
		}
		return err
	}
	err := p.unexpected(code(spellings[k]))
	line := p.File.Line(opener.Start)
	switch {
	case k == tEquals && opener.kind == tFor, k == tTo:
		return err.WithHint("syntax.form.for")
	case k == tEquals && opener.kind == tData:
		return err.WithHint("syntax.data.hint")
	case k == tEquals:
		return err.WithHint("syntax.form.binding")
	case k == tArrow && !opener.kind.startsLambda() && p.at(tBar):
		return err.WithHint("syntax.one-pattern")
	case k == tArrow && !opener.kind.startsLambda() && p.Meta:
		return err.WithHint("syntax.a-pattern.hint")
	case k == tArrow && !opener.kind.startsLambda():
		return err.WithHint("syntax.an-arm.hint")
	case !afterExpression:
		return err.WithHint("syntax.form.function")
	case k == tIn && p.at(tAnd):
		return err.WithHint("syntax.form.and")
	case err.Hint.ID != "" && !p.likelyJustMissing(k):
		return err
	case k == tEnd:
		return err.WithHint("syntax.needs-end", p.text(opener), line)
	case opener.kind.opens():
		return err.WithHint("syntax.needs-closer", p.text(opener), line, spellings[k])
	}
	if typo := p.misspelt(spellings[k], opener); typo != "" {
		return err.WithHint("syntax.misspelt", typo, spellings[k])
	}
	return err.WithHint("syntax.needs-keyword", p.text(opener), line, spellings[k])
}

// headInside is the first token of this line, if the line is the next binding or arm and the bracket before it is still open.
func (p *parser) headInside(opener *token) *token {
	if !opener.kind.opens() || !p.at(tEquals) && !p.at(tArrow) {
		return nil
	}
	start, _ := p.line(p.next)
	head := &p.tokens[start]
	if head.Start > opener.Start && p.tokens[start-1].kind.endsExpression() && p.headEnd(start) == p.peek().kind && p.standsApart(head, opener) {
		return head
	}
	return nil
}

// likelyJustMissing reports whether leaving out k explains the next token better than any other guess.
func (p *parser) likelyJustMissing(k kind) bool {
	switch found := p.peek(); {
	case found.kind.closes() || found.kind == tEnd && k != tIn:
		return true
	case k == tThen || k == tDo || k == tOf:
		return found.kind != tDot && found.kind != tAnd && found.kind != tBar
	case k == tIn:
		return found.kind.startsOpenForm() || found.kind == tAssign
	}
	return false
}

// misspelt finds a name since the opener that looks like the keyword.
func (p *parser) misspelt(keyword string, opener *token) string {
	for i := p.next - 1; i >= max(0, p.next-searched) && p.tokens[i].Start > opener.Start; i-- {
		if t := &p.tokens[i]; t.kind == tName && looksLike(p.text(t), keyword) {
			return p.text(t)
		}
	}
	return ""
}

// looksLike takes only a doubled or swapped letter for a slip in a short keyword: `inc` and `min` are names.
func looksLike(name, keyword string) bool {
	if len(keyword) != 2 {
		return len(keyword) > 2 && spelling.Nearest(name, []string{keyword}) != ""
	}
	first, rest := keyword[:1], keyword[1:]
	return name == first+keyword || name == keyword+rest || name == rest+first
}

// guess is a hint for a token that cannot go on from the one before it.
func (p *parser) guess() message.Message {
	found, before := p.peek(), p.previous()
	switch {
	case found.kind == tEquals:
		return p.guessEquals()
	case found.kind == tAssign && before.kind == tName && before.startsLine:
		return p.missingSemicolon(p.next - 1)
	case found.kind == tAssign && before.kind.isReserved():
		return message.New("syntax.reserved", p.text(before))
	case found.kind == tAssign:
		return message.New("syntax.assign-target")
	case found.kind.startsOpenForm() && found.startsLine:
		return p.missingSemicolon(p.next)
	case found.kind.startsOpenForm():
		return message.New("syntax.open-argument", p.text(found))
	case before.kind == tEnd && found.kind.startsAtom():
		return message.New("syntax.after-end")
	case found.kind == tArrow && p.afterNegativeArm():
		return message.New("syntax.negative-arm")
	case found.kind == tElse && before.kind == tSemicolon:
		return message.New("syntax.semicolon-else")
	case found.kind == tDot && (p.ahead(1).kind == tOpenRound || before.kind == tCloseRound || before.kind == tCloseAngle):
		return message.New("hint.garbled")
	case found.kind.closes():
		return message.New("syntax.misplaced.closer", p.text(found))
	}
	return message.New(misplaced[found.kind])
}

// afterNegativeArm reports whether the line so far is a pattern that starts with a minus sign.
func (p *parser) afterNegativeArm() bool {
	start, _ := p.line(p.next)
	return p.tokens[start].kind == tMinus && p.headEnd(start) == tArrow
}

var misplaced = map[kind]string{
	tThen: "syntax.misplaced.then", tElse: "syntax.misplaced.else", tEnd: "syntax.misplaced.end", tIn: "syntax.misplaced.in", tAnd: "syntax.stray.logic",
	tComma: "syntax.misplaced.comma", tArrow: "syntax.misplaced.arrow", tBar: "syntax.misplaced.bar", tDot: "syntax.misplaced.dot",
	tData: "syntax.misplaced.data", tLang: "syntax.misplaced.lang",
}

func (p *parser) guessEquals() message.Message {
	before, after := p.previous(), p.ahead(1)
	switch {
	case after.kind == tOperator && after.Start == p.peek().End && after.op == value.Greater:
		return message.New("syntax.form.function")
	case before.kind == tMinus || before.kind == tOperator && levelOf(before.op) != comparisonLevel:
		return message.New("syntax.update")
	case before.kind == tOperator || after.kind == tOperator:
		return message.New("syntax.stray.operators")
	}
	// A line such as `f x = …` is a definition that lacks its keyword.
	for i := p.next - 1; i >= 0 && p.tokens[i].kind == tName; i-- {
		if p.tokens[i].startsLine && (i < p.next-1 || i == 0) {
			return message.New("syntax.equals.define")
		}
	}
	return message.New("syntax.equals")
}

// missingSemicolon is the hint for a statement that starts a line at token i.
func (p *parser) missingSemicolon(i int) message.Message {
	return message.New("hint.semicolon", p.File.Line(p.tokens[max(0, i-1)].Start))
}

func (p *parser) empty() *fault.Error {
	if len(p.Types) > 0 {
		return syntaxError(p.peek().Span, "syntax.only-data").WithHint("syntax.data.hint")
	}
	return syntaxError(p.peek().Span, "syntax.empty").WithHint("syntax.empty.hint")
}

func (p *parser) noExpression() *fault.Error {
	if p.at(tData) {
		p.needNoQuote(p.peek().Span, code("data"))
	}
	if p.peek().kind.isReserved() && (p.ahead(1).kind == tAssign || p.ahead(1).kind == tOperator) {
		return p.reservedName()
	}
	err := p.unexpected(message.New("syntax.an-expression"))
	switch found, before := p.peek(), p.previous(); {
	case found.kind == tEOF && before.kind == tIn:
		return err.WithHint("syntax.form.body")
	case found.kind.closes() && before.kind == tComma:
		return err.WithHint("syntax.trailing-comma")
	case found.is(value.Div) && (before.is(value.Div) || p.ahead(1).kind == tOperator):
		return err.WithHint("syntax.stray.comment")
	case found.is(value.Less) || before.is(value.Greater) && found.kind != tEquals:
		return err.WithHint("syntax.less-than")
	case before.is(value.Join):
		return err.WithHint("syntax.update")
	case found.kind == tOperator && before.kind == tOperator && p.next > 0:
		return err.WithHint("syntax.stray.operators")
	case found.kind == tData, found.kind == tDot, found.kind == tLang, found.kind == tEquals:
		return err
	}
	return err.WithHint("") // the other guesses suppose that an expression has just ended
}

func (p *parser) noOperand(prefix *token) *fault.Error {
	if p.at(tAssign) || p.at(tEquals) {
		p.next--
		return p.reservedName()
	}
	err := p.unexpected(message.New("syntax.an-operand", p.text(prefix)))
	if p.peek().kind.startsExpression() {
		return err.WithHint("syntax.an-operand.hint", p.text(prefix), p.text(p.peek()))
	}
	return err.WithHint("")
}

func (p *parser) noName() *fault.Error {
	if p.peek().kind.isReserved() {
		return p.reservedName()
	}
	err := p.unexpected(message.New("syntax.a-name"))
	if p.at(tInteger) || p.at(tString) || p.at(tLambda) || p.at(tPrefix) {
		return err.WithHint("syntax.a-name.hint")
	}
	return err.WithHint("")
}

func (p *parser) noPattern() *fault.Error {
	if !p.onMeta() || p.peek().kind.isReserved() && p.headEnd(p.next+1).endsHead() {
		return p.noName()
	}
	return p.unexpected(message.New("syntax.a-pattern")).WithHint("syntax.a-pattern.hint")
}

func (p *parser) reservedName() *fault.Error {
	return reservedWord(p.peek().Span, p.text(p.peek()))
}

func reservedWord(at source.Span, word string) *fault.Error {
	return syntaxError(at, "syntax.reserved", word).WithHint("syntax.reserved.hint", word)
}
