package main

import (
	"bytes"
	"testing"
)

func TestJoinDataSegments(t *testing.T) {
	const before, after = "\x01\x02ab", "\x00\x01c"
	// "xy" at address 5 and "z" at address 2; the section's size is padded, as Go's linker does it.
	module := header + before + "\x0b\x8e\x80\x00" + "\x02" + "\x00\x41\x05\x0b\x02xy" + "\x00\x41\x02\x0b\x01z" + after
	want := header + before + "\x0b\x0d" + "\x01\x00\x41\x00\x0b\x07" + "\x00\x00z\x00\x00xy" + after
	got, err := tighten([]byte(module))
	if err != nil || !bytes.Equal(got, []byte(want)) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestJoinDataSegmentsRefusesOtherModules(t *testing.T) {
	for name, module := range map[string]string{
		"no header":         "\x00as",
		"a cut section":     header + "\x01\x05ab",
		"a cut segment":     header + "\x0b\x06\x01\x00\x41\x05\x0b\x02",
		"a passive segment": header + "\x0b\x05\x01\x01\x02xy",
	} {
		if _, err := tighten([]byte(module)); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
