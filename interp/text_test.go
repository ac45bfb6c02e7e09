package interp_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rung/rung/interp"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	const clean = "#lang lexmem\n-- note\nletrec año = λx. \"😀\" ++ x\n  f1 = 2\nin print (año f1);\n  1 / 0"
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, saved := range map[string]string{
		"clean":         clean,
		"BOM":           "\ufeff" + clean,
		"CRLF":          replaced("\n", "\r\n"),
		"CR":            replaced("\n", "\r"),
		"UTF-16LE":      inUTF16(replaced("\n", "\r\n"), binary.LittleEndian),
		"UTF-16BE":      inUTF16(clean, binary.BigEndian),
		"other spaces":  replaced(" ", "\u00a0", "\n ", "\n\u3000"),
		"Latin-1":       replaced("note", "a\xf1o"),
		"zero width":    replaced("letrec", "let\u200brec", "++", "+\u2060+", "#lang", "\u200e#lang"),
		"decomposed":    strings.Replace(clean, "ñ", "n\u0303", 1),
		"subscript":     strings.Replace(clean, "f1", "f₁", 1),
		"full width":    replaced("print", "ｐｒｉｎｔ", "(", "（", "2", "２", ";", "；"),
		"curly quotes":  replaced("\"😀\"", "“😀”"),
		"mixed quotes":  replaced("\"😀\"", "\"😀”"),
		"maths italics": replaced("λ", "𝜆"),
	} {
		got := answerOf(interp.Do(t.Context(), interp.Request{Command: "run", Source: saved}))
		if got.Output != "😀2\n" || got.Kind != "division" || got.Line != 6 || got.Column != 3 {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestReadings(t *testing.T) {
	for text, want := range map[string]string{
		"\"a “b” ‐ \u200bc\"":                        "\"a “b” ‐ \u200bc\"",
		"a /= b || a <> b || a ≠ b":                  "if if a != b then true else a != b then true else a != b",
		"λx..<x>.":                                   "λx. .<x>.",
		".<λx.x>.~y>.":                               ".<λx. x > .~y>.",
		".⟨f ⟨1⟩.~x⟩.":                               ".<f [1] .~x>.",
		"!.c":                                        ".!c",
		"let rec = 1 in rec":                         "let rec = 1 in rec",
		"f π3(t) #1 u":                               "f π3 t π1 u",
		"-f x * y":                                   "(0 - f x) * y",
		"f := λx. x;":                                "f := λx. x",
		"f := λx. while a do b; c end":               "f := λx. while a do (b; c)",
		"while a do while b do c; d end; e":          "while a do while b do (c; d); e",
		"while a do (while b do c); d end":           "while a do (while b do c; d)",
		"while a do let x = while b do c in d end":   "while a do let x = while b do c in d",
		"while a\ndo b; c":                           "while a do b; c",
		"while f\n(a) end":                           "while f do a",
		"while (f\na)\n-b end":                       "while f a do 0 - b",
		"while let x = f\na in x\nb end":             "while let x = f a in x do b",
		"data T =\n| A\n| B\nderiving Eq\nin B":      "2",
		"data T = A [x] (y -> z); A (1, 2)":          "[1, 1, 2]",
		"data T = A x y\nA [1, 2]":                   "(λ_a. λ_b. [1, _a, _b]) [1, 2]",
		"data T = A x y\n(A 1) 2":                    "(λ_a. λ_b. [1, _a, _b]) 1 2",
		"data T = A x y\nA (1, 2) 3 4":               "[1, [1, 2], 3] 4",
		"data T = A x y\ncase t of A _ () -> 1":      "let _v = t in 1",
		"data T = A | B\ncase _v of B -> 1;\nA -> 2": "let _v2 = _v in if _v2 == 2 then 1 else 2",
		"let (_, [a, _]) = t in a":                   "let _v = t in let _ = π1 _v in let _v2 = π2 _v in let a = π1 _v2 in let _ = π2 _v2 in a",
		"letrec f = g\n  x\n  h y = y in f":          "let f = nil in let h = nil in f := g x; h := (λy. y); f",
		".<letrec f = f in .~(letrec g = g in g)>.":  ".<letrec f = f in .~(let g = nil in g := g; g)>.",
		"for i = a to b do c": "let _from = 0 in let _limit = 0 in _from := a; _limit := b; " +
			"let i = _from in while i <= _limit do (c; i := i + 1)",
	} {
		if got := printed(t, interp.Request{Command: "desugar", Source: text}); strings.Join(strings.Fields(got), " ") != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestTheMarkerStandsUnderThePlace(t *testing.T) {
	long := strings.Repeat("1 + ", 100_000)
	for text, want := range map[string]string{
		"1 +\n\t2 ) 3":       "    2 ) 3\n      ^",
		"合計 + e\u0301 + 2x":  "合計 + e\u0301 + 2x\n           ^^",
		"\"\x1b\u202e\" 1.5": "\"\ufffd\" 1.5\n    ^^^",
		"(1 +":               "(1 +\n    ^",
		long + ") " + long:   "…" + long[:60] + ") " + long[:58] + "…\n" + strings.Repeat(" ", 61) + "^",
	} {
		if got := interp.Do(t.Context(), interp.Request{Command: "diagnose", Source: text}).Error.Excerpt; got != want {
			t.Errorf("%.30q: got\n%s\nwant\n%s", text, got, want)
		}
	}
}
