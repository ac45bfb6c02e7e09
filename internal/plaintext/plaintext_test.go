package plaintext

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	long := strings.Repeat("a\xf1", 5000)
	for raw, want := range map[string]string{
		"":                           "",
		"1":                          "1",
		"\ufeff":                     "",
		"\ufeffa\r\nb\rc":            "a\nb\nc",
		"\ufeff" + long:              long,
		"\xfe\xff\xd8\x3d\xde\x00":   "😀",
		"\xff\xfea\x00b":             "a\ufffd",
		"\xff\xfe\x3d\xd8a\x00":      "\ufffda",
		"\xfe\xff\x00a\xde\x00\x00b": "a\ufffdb",
	} {
		if got := Decode(raw); got != want {
			t.Errorf("%.20q: got %.20q, want %.20q", raw, got, want)
		}
	}
}

func TestCheckNamesTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct {
		text, id string
		line     int
	}{
		{"año\n継続", "", 0},
		{"# title\n\x8c\x70\x91\xb1", "syntax.encoding", 2},
		{"1\x00+\x00", "syntax.encoding.nul", 1},
	} {
		if line, problem := Check(c.text); line != c.line || problem.ID != c.id {
			t.Errorf("%q: got line %d, %q", c.text, line, problem.ID)
		}
	}
}
