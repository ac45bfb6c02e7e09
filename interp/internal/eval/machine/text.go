package machine

import (
	"encoding/binary"
	"math/big"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Strings and large integers are kept as bytes, seven to a word, so that each word still reads as an integer.
const (
	bytesPerWord = 7
	lengthField  = 1
	ropeLeft     = 2
	ropeRight    = 3
	// A string longer than flatBytes is joined as a rope, so that adding to it costs only what is added.
	flatBytes = 128
	// slowBytes is enough data for one step to take a while, so the caller is asked whether to go on.
	slowBytes = 1 << 12
)

func immediate(v value.Value) (word, bool) {
	switch v := v.(type) {
	case value.Int:
		w := word(v) << 1
		return w, w>>1 == word(v)
	case value.Bool:
		return boolean(bool(v)), true
	case value.Nil:
		return nilWord, true
	default:
		return 0, false
	}
}

// store is the word for an integer. It may collect.
func (m *Machine) store(v value.Value) word {
	if w, ok := immediate(v); ok {
		return w
	}
	number := value.ToBig(v)
	magnitude := number.Bytes()
	m.reserve(m.wordsFor(len(magnitude)))
	return m.allocateBytes(kindBig, number.Sign()*len(magnitude), magnitude)
}

func (m *Machine) wordsFor(bytes int) int {
	return 1 + lengthField + (bytes+bytesPerWord-1)/bytesPerWord + m.stampWords
}

func (m *Machine) allocateBytes(k kind, length int, bytes []byte) word {
	object := m.allocate(header(k, m.wordsFor(len(bytes)), 0), small(length))
	for i, words := 0, m.fields(object)[lengthField:]; i < len(words); i++ {
		var chunk [wordBytes]byte
		copy(chunk[1:], bytes[i*bytesPerWord:])
		words[i] = word(binary.LittleEndian.Uint64(chunk[:]))
	}
	return object
}

func (m *Machine) appendBytes(to []byte, object word, count int) []byte {
	end := len(to) + count
	for _, w := range m.fields(object)[lengthField:] {
		if len(to) >= end {
			break
		}
		to = binary.LittleEndian.AppendUint64(to, uint64(w)>>8)
		to = to[:len(to)-1]
	}
	return to[:end]
}

func (m *Machine) bigValue(w word) value.Value {
	length := m.field(w, lengthField).number()
	count := max(length, -length)
	if count > slowBytes {
		m.poll()
	}
	number := new(big.Int).SetBytes(m.appendBytes(make([]byte, 0, count+wordBytes), w, count))
	if length < 0 {
		number.Neg(number)
	}
	return value.FromBig(number)
}

func (m *Machine) literalString(w word) (value.Str, bool) {
	if w&3 != 3 || w.literalIndex() < 0 {
		return "", false
	}
	text, ok := m.literals[w.literalIndex()].(value.Str)
	return text, ok
}

func (m *Machine) isString(w word) bool {
	_, isLiteral := m.literalString(w)
	return isLiteral || m.kindOf(w) == kindString || m.kindOf(w) == kindRope
}

func (m *Machine) length(w word) int {
	if text, ok := m.literalString(w); ok {
		return len(text)
	}
	return m.field(w, lengthField).number()
}

func (m *Machine) text(w word) string {
	if m.length(w) > slowBytes {
		m.poll()
	}
	return m.textStart(w, m.length(w))
}

// textStart is a string's first bytes, up to limit.
func (m *Machine) textStart(w word, limit int) string {
	if text, ok := m.literalString(w); ok {
		return string(text[:min(limit, len(text))])
	}
	limit = min(limit, m.length(w))
	bytes := make([]byte, 0, limit+wordBytes)
	for pending := []word{w}; len(bytes) < limit; {
		w, pending = pending[len(pending)-1], pending[:len(pending)-1]
		count := min(limit-len(bytes), m.length(w))
		switch m.kindOf(w) {
		case kindRope:
			pending = append(pending, m.field(w, ropeRight), m.field(w, ropeLeft))
		case kindString:
			bytes = m.appendBytes(bytes, w, count)
		default:
			bytes = append(bytes, m.textStart(w, count)...)
		}
	}
	return string(bytes)
}

// join is ++.
func (m *Machine) join() {
	// An operand that is no string is written out first, since making room moves everything.
	operands := [...]operand{m.in.x, m.in.y}
	var written [2]string
	room := m.wordsFor(flatBytes) + 1 + ropeRight + m.stampWords
	for i, o := range operands {
		if w := m.read(o); !m.isString(w) {
			written[i] = value.Show(m.place(), m.view(w))
			room += m.wordsFor(len(written[i]))
		}
	}
	m.reserve(room)
	var parts [2]word
	for i, o := range operands {
		if parts[i] = m.read(o); written[i] != "" {
			parts[i] = m.allocateString(written[i])
		}
	}
	m.give(m.joined(parts[0], parts[1]))
}

func (m *Machine) allocateString(text string) word {
	return m.allocateBytes(kindString, len(text), []byte(text))
}

func (m *Machine) joined(left, right word) word {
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
	case m.kindOf(left) == kindRope && m.length(m.field(left, ropeRight))+m.length(right) <= flatBytes:
		left, right = m.field(left, ropeLeft), m.joined(m.field(left, ropeRight), right)
	case m.kindOf(right) == kindRope && m.length(left)+m.length(m.field(right, ropeLeft)) <= flatBytes:
		left, right = m.joined(left, m.field(right, ropeLeft)), m.field(right, ropeRight)
	}
	return m.allocate(m.header(kindRope, ropeRight, 0), small(length), left, right)
}
