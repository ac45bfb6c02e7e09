package machine

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/value"
)

// primitive does what the library cannot write in Rung.
func (m *Machine) primitive(op core.PrimitiveOp) code.Word {
	x := m.Read(m.In.X)
	switch op {
	case core.Chars:
		return m.chars(m.needString(x))
	case core.Ord:
		return code.Small(int(m.needCharacter(x)))
	case core.Chr:
		m.need(x, x.IsSmall() && 0 <= x.Number() && x.Number() <= unicode.MaxRune && utf8.ValidRune(rune(x.Number())))
		return m.character(rune(x.Number()))
	case core.IsDigit:
		return code.Boolean(isDigit(m.needCharacter(x)))
	case core.IsLetter:
		return code.Boolean(unicode.IsLetter(m.needCharacter(x)))
	case core.IsSpace:
		return code.Boolean(unicode.IsSpace(m.needCharacter(x)))
	case core.ToInt:
		return m.toInt(x)
	case core.Show:
		text := m.show(x)
		m.reserve(m.wordsFor(len(text)))
		return m.allocateString(text)
	case core.Ref:
		header := m.Header(code.KindRef, 1, 0)
		m.reserve(header.Size())
		return m.allocate(header, m.Read(m.In.X))
	case core.Get:
		m.need(x, m.KindOf(x) == code.KindRef)
		return m.Field(x, 1)
	case core.Set:
		m.need(x, m.KindOf(x) == code.KindRef)
		m.Heap[x.Address()+1] = m.Read(m.In.Y)
		return code.Small(0)
	case core.Misuse:
	}
	panic(m.misuse("library.misuse."+library.At(m.place()).Owner(), x))
}

// misuse is the error of the library's function that is running, for a value that it cannot take.
func (m *Machine) misuse(id string, w code.Word) *fault.Error {
	return fault.New(fault.User, m.place(), id, library.At(m.place()).Owner(), value.Brief(m.Glimpse(w), subjectWidth))
}

func (m *Machine) need(w code.Word, fits bool) {
	if !fits {
		panic(m.misuse("library.misuse", w))
	}
}

func (m *Machine) needString(w code.Word) string {
	m.need(w, m.isString(w))
	return m.text(w)
}

func (m *Machine) needCharacter(w code.Word) rune {
	text := m.needString(w)
	character, size := utf8.DecodeRuneInString(text)
	m.need(w, size > 0 && size == len(text))
	return character
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// character is a literal, so that comparing it with another is as quick as comparing numbers.
func (m *Machine) character(r rune) code.Word { return m.Intern(value.Str(r)) }

func (m *Machine) chars(text string) code.Word {
	cons, list := m.Header(code.KindData, 2, m.LabelOfConstructor(value.Cons)), code.Bare(m.LabelOfConstructor(value.EmptyList))
	m.spend(int64(len(text)) * workPerByteWritten)
	m.reserve(utf8.RuneCountInString(text) * cons.Size())
	for _, r := range slices.Backward([]rune(text)) {
		list = m.allocate(cons, m.character(r), list)
	}
	return list
}

func (m *Machine) toInt(w code.Word) code.Word {
	text := m.needString(w)
	digits := strings.TrimPrefix(text, "-")
	m.need(w, digits != "" && !strings.ContainsFunc(digits, func(r rune) bool { return !isDigit(r) }))
	if len(strings.TrimLeft(digits, "0")) > fault.MaxDigits {
		panic(fault.TooManyDigits(m.place()))
	}
	m.spend(int64(len(text)) * workPerByteWritten)
	m.reserve(m.numberHeader().Size())
	return m.keepNumber(value.ToBig(value.ParseInteger(text)))
}
