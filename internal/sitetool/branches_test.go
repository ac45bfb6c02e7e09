package main

import (
	"bytes"
	"slices"
	"testing"
)

func TestOnlyForwardJumpsBecomeDirect(t *testing.T) {
	jump := func(to, loopDepth byte) []byte { return []byte{opI32Const, to, opLocalSet, 0, opBr, loopDepth} }
	section := func(first, second []byte) []byte {
		return appendSized([]byte{1}, slices.Concat(
			[]byte{0, opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult},
			[]byte{opLocalGet, 0, opBrTable, 2, 0, 1, 2, opEnd},
			first, []byte{opEnd}, second, []byte{opEnd},
			[]byte{0x42, 0x80, 0x0c}, // a constant whose last byte looks like a br
			[]byte{opEnd, opEnd},
		))
	}
	conditional := slices.Concat([]byte{opLocalGet, 1, opIf, noResult}, jump(2, 3), []byte{opEnd})
	backward := jump(0, 1)

	got, err := directBranches(section(conditional, backward))
	if want := section([]byte{opLocalGet, 1, opBrIf, 1}, backward); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x (%v), want %x", got, err, want)
	}
}

func TestAnUnknownInstructionIsRefused(t *testing.T) {
	if _, err := directBranches([]byte{1, 3, 0, 0xfd, opEnd}); err == nil {
		t.Error("a vector instruction, whose length is not known, was passed over")
	}
}

func TestOnlyTheExitAfterACallBecomesAReturn(t *testing.T) {
	section := func(exit ...byte) []byte {
		return appendSized([]byte{1}, slices.Concat(
			[]byte{0, opBlock, noResult, opBlock, noResult, opLocalGet, 1, opBrIf, 0, 0x10, 7}, exit,
			[]byte{opEnd, opEnd, opI32Const, 1, opEnd},
		))
	}
	got, err := directBranches(section(opBrIf, 1))
	if want := section(opIf, noResult, opI32Const, 1, opReturn, opEnd); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x (%v), want %x", got, err, want)
	}
}
