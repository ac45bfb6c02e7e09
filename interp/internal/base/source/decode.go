package source

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode turns a file as any editor saves it into UTF-8 with LF line ends.
// What cannot be decoded stays as a bad byte, for the lexer to judge.
func decode(raw string) string {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		raw = fromUTF16([]byte(raw), binary.LittleEndian)
	case strings.HasPrefix(raw, "\xfe\xff"):
		raw = fromUTF16([]byte(raw), binary.BigEndian)
	}
	return lineEnds.Replace(strings.TrimPrefix(raw, "\ufeff"))
}

func fromUTF16(raw []byte, order binary.ByteOrder) string {
	const badByte = 0xff
	text := make([]byte, 0, len(raw)/2)
	for ; len(raw) >= 2; raw = raw[2:] {
		r := rune(order.Uint16(raw))
		if utf16.IsSurrogate(r) {
			if len(raw) >= 4 {
				r = utf16.DecodeRune(r, rune(order.Uint16(raw[2:])))
			}
			if r <= unicode.ReplacementChar {
				text = append(text, badByte)
				continue
			}
			raw = raw[2:]
		}
		text = utf8.AppendRune(text, r)
	}
	if len(raw) > 0 {
		text = append(text, badByte)
	}
	return string(text)
}
