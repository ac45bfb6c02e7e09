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
func Brief(v Value, width int) string {
	w := writer{readable: true, brief: true, limit: width * utf8.UTFMax}
	w.write(v)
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
	w.write(v)
	if w.text.Len() > w.limit {
		panic(fault.TooLongText(at))
	}
	return w.text.String()
}

// writer keeps its own stack, since a list may be millions of tuples deep.
type writer struct {
	readable, brief bool
	limit           int // writing stops soon after this many bytes
	text            strings.Builder
	open            []openTuple
}

type openTuple struct {
	tuple        Compound
	next         int32
	named, inner bool // written under its constructor's name; as a field of another such
}

func (w *writer) write(v Value) {
	w.begin(v, false)
	for len(w.open) > 0 && w.text.Len() <= w.limit {
		top := &w.open[len(w.open)-1]
		if int(top.next) == top.tuple.Len() {
			w.end(*top)
			continue
		}
		if top.named {
			w.text.WriteByte(' ')
		} else if top.next > 0 {
			w.text.WriteString(", ")
		}
		top.next++
		w.begin(top.tuple.At(int(top.next)-1), top.named)
	}
}

// begin writes a value, or the start of a tuple. A constructor's field is put in parentheses where it has to be.
func (w *writer) begin(v Value, field bool) {
	tuple, ok := v.(Compound)
	switch {
	case !ok:
		text := w.leaf(v)
		if field && (text[0] == '-' || v.Kind() == FunctionKind && text[0] != '<') {
			text = "(" + text + ")"
		}
		w.text.WriteString(text)
	case !w.readable || tuple.Constructor() == "":
		w.text.WriteByte('[')
		w.open = append(w.open, openTuple{tuple: tuple})
	default:
		inner := field && tuple.Len() > 1
		if inner {
			w.text.WriteByte('(')
		}
		w.text.WriteString(tuple.Constructor())
		w.open = append(w.open, openTuple{tuple: tuple, next: 1, named: true, inner: inner})
	}
}

func (w *writer) end(top openTuple) {
	if !top.named {
		w.text.WriteByte(']')
	} else if top.inner {
		w.text.WriteByte(')')
	}
	w.open = w.open[:len(w.open)-1]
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
	return "<function>"
}
