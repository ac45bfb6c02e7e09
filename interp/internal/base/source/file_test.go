package source

import (
	"strings"
	"testing"
)

func TestEveryOffsetHasItsLineAndColumn(t *testing.T) {
	file := Decode(strings.Repeat("aλ😀\xff", 100) + "\r\n\rb")
	file.Append(strings.Repeat("合", 300))
	line, column := 1, 1
	for offset, r := range file.Text + "." {
		if place := file.Place(Span{int32(offset), int32(offset)}); place.Line != line || place.Column != column {
			t.Fatalf("offset %d: got %v, want %d:%d", offset, place, line, column)
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
	}
	if line != 4 {
		t.Errorf("got %d lines, want 4", line)
	}
}
