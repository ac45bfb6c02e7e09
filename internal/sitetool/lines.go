package main

import (
	"bytes"
	"encoding/binary"
)

// The start of Go's table of functions on WebAssembly. Another layout would have another magic number.
var functionTableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// Offsets in that table's header, and in the record of a function; see pcHeader and _func in Go's runtime.
const (
	headerCount     = 8
	headerTables    = 56
	headerFunctions = 64

	funcStackTable = 16
	funcFileTable  = 20
	funcLineTable  = 24
	funcTableCount = 28
	funcUnit       = 32
	funcStartLine  = 36
	funcTables     = 44
)

// dropLineNumbers zeroes the file and line of every instruction in a module's memory, which the
// linker's -s keeps. Only tracebacks read them, and those still name each function.
func dropLineNumbers(memory []byte) {
	start := bytes.Index(memory, functionTableMagic)
	if start < 0 {
		return
	}
	header := memory[start:]
	number := func(in []byte, at int) int { return int(binary.LittleEndian.Uint32(in[at:])) }
	tables, functions := header[number(header, headerTables):number(header, headerFunctions)], header[number(header, headerFunctions):]

	kept := make([]byte, len(tables))
	keep := func(at int) { copy(kept[at:], tables[at:at+tableBytes(tables[at:])]) }
	for i := range number(header, headerCount) {
		record := functions[number(functions, 8*i+4):]
		keep(number(record, funcStackTable))
		for table := range number(record, funcTableCount) {
			keep(number(record, funcTables+4*table))
		}
		for _, field := range []int{funcFileTable, funcLineTable, funcUnit, funcStartLine} {
			clear(record[field : field+4])
		}
	}
	copy(tables, kept)
}

// tableBytes measures a table of pairs of numbers, which a zero ends anywhere but at its start.
func tableBytes(table []byte) int {
	r := &reader{rest: table}
	for r.skipNumbers(2); r.err == nil && len(r.rest) > 0 && r.rest[0] != 0; {
		r.skipNumbers(2)
	}
	return len(table) - len(r.rest)
}
