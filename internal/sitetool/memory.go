package main

import (
	"encoding/binary"
	"os"
	"slices"
)

// prepareForEdge rewrites the edge worker's module in place.
func prepareForEdge(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if module, err = tighten(module); err != nil {
		return err
	}
	if module, err = importMemory(module); err != nil {
		return err
	}
	return os.WriteFile(path, module, 0o644)
}

// importMemory makes a module take its memory from the import env.memory, so that
// the host can bound it and use it again. Go's linker has no flag for either.
func importMemory(module []byte) ([]byte, error) {
	sections, err := readSections(module)
	if err != nil {
		return nil, err
	}
	imports := slices.IndexFunc(sections, func(s section) bool { return s.id == importSection })
	memories := slices.IndexFunc(sections, func(s section) bool { return s.id == memorySection })
	if imports < 0 || memories < 0 {
		return nil, errModule
	}
	imported, memory := &reader{rest: sections[imports].body}, &reader{rest: sections[memories].body}
	count := binary.AppendUvarint(nil, uint64(imported.number()+1))
	if memory.expect(1); memory.err != nil || imported.err != nil {
		return nil, errModule
	}
	sections[imports].body = slices.Concat(count, imported.rest, []byte("\x03env\x06memory\x02"), memory.rest)
	return writeSections(slices.Delete(sections, memories, memories+1)), nil
}
