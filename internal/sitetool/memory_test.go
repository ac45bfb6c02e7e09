package main

import "testing"

func TestImportMemory(t *testing.T) {
	const function, exports = "\x01a\x01f\x00\x00", "\x07\x01\x00"
	module := header + "\x02\x07\x01" + function + "\x05\x03\x01\x00\x2a" + exports
	want := header + "\x02\x15\x02" + function + "\x03env\x06memory\x02\x00\x2a" + exports
	got, err := importMemory([]byte(module))
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := importMemory([]byte(want)); err == nil {
		t.Error("a module with no memory of its own was accepted")
	}
}
