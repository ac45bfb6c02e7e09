package value

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// Show writes a value as a program's result is written: `[1, "a"]`.
func Show(at source.Span, v Value) string { return writeWhole(at, v, false) }

// Display writes a value as print does: like Show, but a string is bare.
func Display(at source.Span, v Value) string {
	if text, ok := Flat(v).(Str); ok {
		return string(text)
	}
	return Show(at, v)
}

// Readable writes a value as a person would: `Cons 1 Nil`, and a function as its source.
func Readable(at source.Span, v Value) string { return writeWhole(at, v, true) }

// Brief is Readable cut to about width characters, at a cost that the value's size does not affect.
func Brief(v Value, width int) string { return brief(v, width, anywhere) }

// BriefArgument is Brief, in parentheses where an argument needs them.
func BriefArgument(v Value, width int) string {
	text := brief(v, width, asField)
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, "…") {
		return text + ")"
	}
	return text
}

func brief(v Value, width int, at place) string {
	w := writer{readable: true, brief: true, width: width, limit: width * utf8.UTFMax}
	w.write(v, at)
	return Clip(w.text.String(), width)
}

// Clip cuts text to width characters, the last of them an ellipsis.
func Clip(text string, width int) string {
	count, cut := 0, 0
	for offset := range text {
		if count++; count == width {
			cut = offset
		} else if count > width {
			return text[:cut] + "…"
		}
	}
	return text
}

var escapes = strings.NewReplacer("\n", `\n`, "\t", `\t`, `"`, `\"`, `\`, `\\`)

// Quote writes a string as a literal.
func Quote(text string) string { return `"` + escapes.Replace(text) + `"` }

func writeWhole(at source.Span, v Value, readable bool) string {
	w := writer{readable: readable, limit: fault.MaxTextBytes}
	w.write(v, anywhere)
	if w.isFull() || w.promised > w.limit {
		panic(fault.TooLongText(at))
	}
	return w.text.String()
}

func (w *writer) leaf(v Value) string {
	switch v := v.(type) {
	case Int:
		return strconv.FormatInt(int64(v), 10)
	case Big:
		// Converting to decimal is slow, so a brief form gives only the size of a huge number.
		if bits := v.number.BitLen(); w.brief && bits > 4096 {
			sign := strings.Repeat("-", max(0, -v.number.Sign()))
			return sign + "≈10^" + message.Count(float64(bits)*math.Ln2/math.Ln10).In(message.English)
		}
		return v.number.String()
	case Bool:
		return strconv.FormatBool(bool(v))
	case Nil:
		return "nil"
	case Str:
		return Quote(string(v[:min(len(v), w.limit+1)]))
	case *rope:
		return Quote(v.start(w.limit + 1))
	case Sourced:
		if v.Kind() == CodeKind {
			return ".<" + v.Source() + ">."
		}
		if w.readable {
			return v.Source()
		}
	}
	if v.Kind() == CellKind {
		return "<cell>"
	}
	return "<function>"
}
