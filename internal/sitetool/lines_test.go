package main

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
)

func TestOnlyLineNumbersAreDropped(t *testing.T) {
	numbers := func(values ...uint32) []byte {
		written, _ := binary.Append(nil, binary.LittleEndian, values)
		return written
	}
	// A function with a stack table at 1, a line table at 7, and one more table at 11.
	memory := func(lines []byte, lineTable, startLine uint32) []byte {
		return slices.Concat(
			[]byte("other data"), functionTableMagic, numbers(1, 0), make([]byte, 40), numbers(72, 0, 86, 0),
			[]byte{0, 0, 3, 0x80, 1, 2}, lines, []byte{4, 4, 0},
			numbers(0, 8), numbers(0, 0, 0, 0, 1, lineTable, lineTable, 1, 0, startLine, 0, 11),
		)
	}
	got := memory([]byte{0, 9, 9, 9, 0}, 7, 120)
	dropLineNumbers(got)
	if want := memory(make([]byte, 5), 0, 0); !bytes.Equal(got, want) {
		t.Errorf("got  %x\nwant %x", got, want)
	}
}
