package main

import (
	"bytes"
	"slices"
	"testing"
)

func TestOnlyForwardJumpsBecomeDirect(t *testing.T) {
	jump := func(to, loopDepth byte) []byte { return []byte{opI32Const, to, opLocalSet, 0, opBr, loopDepth} }
	section := func(table, first, second []byte) []byte {
		return appendSized([]byte{1}, slices.Concat(
			[]byte{0, opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult},
			[]byte{opLocalGet, 0, opBrTable, 2}, table, []byte{opEnd},
			first, []byte{opEnd}, second, []byte{opEnd},
			[]byte{0x42, 0x80, 0x0c}, // a constant whose last byte looks like a br
			[]byte{opEnd, opEnd},
		))
	}
	conditional := slices.Concat([]byte{opLocalGet, 1, opIf, noResult}, jump(2, 3), []byte{opEnd})
	backward := jump(1, 1)

	got, err := directBranches(section([]byte{0, 1, 2}, conditional, backward))
	if want := section([]byte{0, 1, 0}, []byte{opLocalGet, 1, opBrIf, 1}, backward); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x (%v), want %x", got, err, want)
	}
}

func TestTheTableStillLeadsToBothSidesOfACall(t *testing.T) {
	section := func(table ...byte) []byte {
		return appendSized([]byte{1}, slices.Concat(
			[]byte{0, opBlock, noResult, opLoop, noResult}, bytes.Repeat([]byte{opBlock, noResult}, 5),
			[]byte{opLocalGet, 0, opBrTable, 4}, table,
			[]byte{opEnd, opEnd, opEnd, 0x10, 7, opBrIf, 3, opEnd, opEnd, opEnd, opEnd, opEnd},
		))
	}
	got, err := directBranches(section(0, 1, 2, 3, 4))
	if want := section(0, 0, 2, 3, 0); err != nil || !bytes.Equal(got, want) {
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
