package machine

import (
	"encoding/binary"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Strings are kept as bytes, seven to a word, so that each word still reads as an integer.
const (
	bytesPerWord = 7
	lengthField  = 1
	ropeLeft     = 2
	ropeRight    = 3
	// A string longer than flatBytes is joined as a rope, so that adding to it costs only what is added.
	flatBytes = 128
)

func (m *Machine) wordsFor(bytes int) int {
	return 1 + lengthField + (bytes+bytesPerWord-1)/bytesPerWord + m.StampWords
}

func (m *Machine) allocateString(bytes string) code.Word {
	object := m.allocate(code.NewHeader(code.KindString, m.wordsFor(len(bytes)), 0), code.Small(len(bytes)))
	for i, words := 0, m.Fields(object)[lengthField:]; i < len(words); i++ {
		var chunk [wordBytes]byte
		copy(chunk[1:], bytes[i*bytesPerWord:])
		words[i] = code.Word(binary.LittleEndian.Uint64(chunk[:]))
	}
	return object
}

func (m *Machine) appendBytes(to []byte, object code.Word, count int) []byte {
	end := len(to) + count
	for _, w := range m.Fields(object)[lengthField:] {
		if len(to) >= end {
			break
		}
		to = binary.LittleEndian.AppendUint64(to, uint64(w)>>8)
		to = to[:len(to)-1]
	}
	return to[:end]
}

func (m *Machine) literalString(w code.Word) (value.Str, bool) {
	if !w.IsLiteral() {
		return "", false
	}
	text, ok := m.Literals[w.LiteralIndex()].(value.Str)
	return text, ok
}

func (m *Machine) isString(w code.Word) bool {
	_, isLiteral := m.literalString(w)
	return isLiteral || m.KindOf(w) == code.KindString || m.KindOf(w) == code.KindRope
}

func (m *Machine) length(w code.Word) int {
	if text, ok := m.literalString(w); ok {
		return len(text)
	}
	return m.Field(w, lengthField).Number()
}

func (m *Machine) text(w code.Word) string {
	m.spend(int64(m.length(w)))
	return m.textStart(w, m.length(w))
}

// textStart is a string's first bytes, up to limit.
func (m *Machine) textStart(w code.Word, limit int) string {
	if text, ok := m.literalString(w); ok {
		return string(text[:min(limit, len(text))])
	}
	limit = min(limit, m.length(w))
	bytes := make([]byte, 0, limit+wordBytes)
	for pending := []code.Word{w}; len(bytes) < limit; {
		w, pending = pending[len(pending)-1], pending[:len(pending)-1]
		count := min(limit-len(bytes), m.length(w))
		switch m.KindOf(w) {
		case code.KindRope:
			pending = append(pending, m.Field(w, ropeRight), m.Field(w, ropeLeft))
		case code.KindString:
			bytes = m.appendBytes(bytes, w, count)
		default:
			bytes = append(bytes, m.textStart(w, count)...)
		}
	}
	return string(bytes)
}

// show writes a value as a result is written.
func (m *Machine) show(w code.Word) string {
	text := value.Show(m.place(), m.view(w))
	m.spend(int64(len(text)) * workPerByteWritten)
	return text
}

// display writes a value as print does.
func (m *Machine) display(w code.Word) string {
	if m.isString(w) {
		return m.text(w)
	}
	return m.show(w)
}

// join is ++.
func (m *Machine) join() {
	if left, right := m.Read(m.In.X), m.Read(m.In.Y); m.Meta && !m.isString(left) && !m.isString(right) {
		panic(value.NoStringToJoin(m.place(), m.Glimpse(left), m.Glimpse(right)))
	}
	// An operand that is no string is written out first, since making room moves everything.
	operands := [...]code.Operand{m.In.X, m.In.Y}
	var written [2]string
	room := m.wordsFor(flatBytes) + 1 + ropeRight + m.StampWords
	for i, o := range operands {
		if w := m.Read(o); !m.isString(w) {
			written[i] = m.show(w)
			room += m.wordsFor(len(written[i]))
		}
	}
	m.reserve(room)
	var parts [2]code.Word
	for i, o := range operands {
		if parts[i] = m.Read(o); written[i] != "" {
			parts[i] = m.allocateString(written[i])
		}
	}
	m.give(m.joined(parts[0], parts[1]))
}

func (m *Machine) joined(left, right code.Word) code.Word {
	length := m.length(left) + m.length(right)
	switch {
	case length > fault.MaxTextBytes:
		panic(fault.TooLongText(m.place()))
	case m.length(left) == 0:
		return right
	case m.length(right) == 0:
		return left
	case length <= flatBytes:
		return m.allocateString(m.text(left) + m.text(right))
	// Short pieces at the seam are merged, or a string built a letter at a time would be all rope.
	case m.KindOf(left) == code.KindRope && m.length(m.Field(left, ropeRight))+m.length(right) <= flatBytes:
		left, right = m.Field(left, ropeLeft), m.joined(m.Field(left, ropeRight), right)
	case m.KindOf(right) == code.KindRope && m.length(left)+m.length(m.Field(right, ropeLeft)) <= flatBytes:
		left, right = m.joined(left, m.Field(right, ropeLeft)), m.Field(right, ropeRight)
	}
	return m.allocate(m.Header(code.KindRope, ropeRight, 0), code.Small(length), left, right)
}
