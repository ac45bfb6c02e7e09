package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const (
	headerBytes = 8
	codeSection = 10
	dataSection = 11
	opI32Const  = 0x41
	opEnd       = 0x0b
)

var errModule = errors.New("the module is not laid out as Go's linker does it")

// tighten rewrites a WebAssembly module of Go's to be smaller and quicker, with the same meaning.
func tighten(module []byte) ([]byte, error) {
	if len(module) < headerBytes {
		return nil, errModule
	}
	tight := slices.Clone(module[:headerBytes])
	for r := (&reader{rest: module[headerBytes:]}); len(r.rest) > 0; {
		id := r.number()
		body := r.bytes(r.number())
		switch {
		case r.err != nil:
		case id == codeSection:
			body, r.err = directBranches(body)
		case id == dataSection:
			body, r.err = oneSegment(body)
		}
		if r.err != nil {
			return nil, r.err
		}
		tight = appendSized(append(tight, byte(id)), body)
	}
	return tight, nil
}

// oneSegment rewrites a data section with all its data in one segment.
// Go's linker cuts the data at each run of zeros, into up to 100,000 segments:
// gzip packs the zeros better than their addresses, and one copy starts sooner than so many.
func oneSegment(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	var memory []byte
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(0, opI32Const)
		address := r.number() // signed, but never negative
		r.expect(opEnd)
		data := r.bytes(r.number())
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return appendSized([]byte{1, 0, opI32Const, 0, opEnd}, memory), r.err
}

func appendSized(to, body []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(body))), body...)
}

// reader keeps its first error, and reads nothing after it.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) bytes(count int) []byte {
	if r.err == nil && count > len(r.rest) {
		r.err = io.ErrUnexpectedEOF
	}
	if r.err != nil {
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if r.err == nil && size <= 0 {
		r.err = io.ErrUnexpectedEOF
	}
	if r.bytes(size); r.err != nil {
		return 0
	}
	return int(value)
}

func (r *reader) expect(want ...byte) {
	if got := r.bytes(len(want)); r.err == nil && !bytes.Equal(got, want) {
		r.err = errModule
	}
}
