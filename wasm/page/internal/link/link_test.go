package link

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var sample = Params{"code": "let f = λx. x + 1 in\n  f 2 -- 100% & more", "lang": "lex", "view": "step", "step": "7"}

// Links of version 1 are out in the world, and must open for ever.
const packedSample = "z=1.eJxLzk9Jtc1JLVE1MkgDYlVjFxDp7Krq5FShB2RWgLhGTkDSEIgz81QNHMEiYNVGQKyrC5IzAAqZgiXMgGRuflGqWk5iXjrQ5Aq14pLUAltztbLM1HJbEBsAVjcd-g"

func TestDecode(t *testing.T) {
	overridden := maps.Clone(sample)
	overridden["step"], overridden["embed"] = "2", "1"
	for fragment, want := range map[string]Params{
		"":                               {},
		"code=":                          {"code": ""},
		"code=1+2&&lang=arith":           {"code": "1+2", "lang": "arith"},
		"code=%CE%BBx.%20x%3D%3Dλ":       {"code": "λx. x==λ"},
		"code=a==b":                      {"code": "a==b"},
		packedSample:                     sample,
		packedSample + "&step=2&embed=1": overridden,
	} {
		got, err := Decode(fragment)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", fragment, err, diff)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for name, test := range map[string]struct {
		fragment string
		want     error
	}{
		"a cut escape":          {"code=1%2", ErrDamaged},
		"a cut character":       {"code=%CE", ErrDamaged},
		"no version":            {"z=.abc", ErrDamaged},
		"not base64":            {"z=1.!!!!", ErrDamaged},
		"a later version":       {"z=2.abc", ErrNewer},
		"a long program":        {"code=" + strings.Repeat("a", maxValueBytes+1), ErrTooLarge},
		"a long packed program": {Params{"code": strings.Repeat("a", maxValueBytes+1)}.Pack(), ErrTooLarge},
		"a bomb":                {pack(strings.Repeat("&", maxUnpackedBytes+1)), ErrTooLarge},
	} {
		if _, err := Decode(test.fragment); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestTheLargestProgramFits(t *testing.T) {
	code := strings.Repeat("(", maxValueBytes)
	if got, err := Decode(Params{"code": code, "lang": "lex"}.Pack()); err != nil || got["code"] != code {
		t.Errorf("got %d bytes, %v", len(got["code"]), err)
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	for end := len("z"); end < len(packedSample); end++ {
		if _, err := Decode(packedSample[:end]); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: %v", packedSample[:end], err)
		}
	}
}

func TestAChangedCharacterNeverGivesAnotherProgram(t *testing.T) {
	for at := len("z=1."); at < len(packedSample); at++ {
		changed := packedSample[:at] + "A" + packedSample[at+1:]
		if got, err := Decode(changed); err == nil && !maps.Equal(got, sample) {
			t.Errorf("%q reads as %q", changed, got)
		}
	}
}

func TestBothFormsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		params := Params(rapid.MapOfN(rapid.StringN(2, 8, -1), rapid.StringN(1, -1, -1), 0, 8).Draw(t, "params"))
		for _, fragment := range []string{params.Encode(), params.Pack()} {
			if got, err := Decode(fragment); err != nil || !maps.Equal(got, params) {
				t.Fatalf("%q reads as %q, %v", fragment, got, err)
			}
		}
	})
}

// FuzzDecode tries its input as a link, and as the content of a packed one.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{packedSample, sample.Encode(), "z=1.&code=%", "=&=="} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, fragment string, packed bool) {
		if packed {
			fragment = pack(fragment)
		}
		params, err := Decode(fragment)
		if err != nil {
			return
		}
		maps.DeleteFunc(params, func(name, value string) bool { return value == "" && name != "code" })
		if again, err := Decode(params.Encode()); err != nil || !maps.Equal(again, params) {
			t.Errorf("%q is written back as %q, %v", params, again, err)
		}
	})
}
