package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// header starts every WebAssembly module.
const header = "\x00asm\x01\x00\x00\x00"

// The sections that are rewritten.
const (
	importSection = 2
	memorySection = 5
	codeSection   = 10
	dataSection   = 11
)

var errModule = errors.New("the module is not laid out as Go's linker does it")

type section struct {
	id   int
	body []byte
}

func readSections(module []byte) ([]section, error) {
	var sections []section
	r := &reader{rest: module}
	for r.expect([]byte(header)...); r.err == nil && len(r.rest) > 0; {
		id := r.number()
		sections = append(sections, section{id, r.bytes(r.number())})
	}
	return sections, r.err
}

func writeSections(sections []section) []byte {
	module := []byte(header)
	for _, s := range sections {
		module = appendSized(append(module, byte(s.id)), s.body)
	}
	return module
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
