package main

const (
	opI32Const = 0x41
	opEnd      = 0x0b
)

// tighten rewrites a WebAssembly module of Go's to be smaller and quicker, with the same meaning.
func tighten(module []byte) ([]byte, error) {
	sections, err := readSections(module)
	for i := 0; i < len(sections) && err == nil; i++ {
		switch s := &sections[i]; s.id {
		case codeSection:
			s.body, err = directBranches(s.body)
		case dataSection:
			s.body, err = oneSegment(s.body)
		}
	}
	return writeSections(sections), err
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
