package value

import "strings"

// writer writes the values that have parts. It keeps its own stack, since they may be millions deep.
type writer struct {
	readable, brief bool
	width           int // of a brief form, in characters
	limit           int // writing stops soon after this many bytes
	// promised counts the items that were looked ahead at. Each will take a byte, so looking ahead is bounded too.
	promised int
	text     strings.Builder
	open     []sequence
	// unquoted is the depth of the innermost open value that was found to be no syntax tree, or 0.
	unquoted int
}

// place is where a value stands, which decides whether it needs parentheses.
type place uint8

const (
	anywhere place = iota
	beforeCons
	asField
)

// style is how the parts of a value are written.
type style uint8

const (
	components style = iota // a, b
	fields                  // each after a space
	items                   // a, b, down a list
	conses                  // a :: b, down a list that does not end in []
	entries                 // [a := b], for each pair
)

// sequence is a value whose parts are being written.
type sequence struct {
	of     Compound // nil once it has no more; for a list, the part of it that is left
	next   int32
	style  style
	closer rune // or 0
}

func (w *writer) isFull() bool { return w.text.Len() > w.limit }

func (w *writer) write(v Value, at place) {
	w.begin(v, at)
	for len(w.open) > 0 && !w.isFull() {
		if top := &w.open[len(w.open)-1]; top.of != nil && (top.isList() || int(top.next) < top.of.Len()) {
			w.part(top)
		} else {
			w.end(*top)
		}
	}
}

func (s *sequence) isList() bool { return s.style == items || s.style == conses }

func (w *writer) part(s *sequence) {
	i := int(s.next)
	s.next++
	switch s.style {
	case components:
		w.separate(i > 0, ", ")
		w.begin(s.of.At(i), anywhere)
	case fields:
		w.text.WriteByte(' ')
		w.begin(s.of.At(i), asField)
	case items:
		w.separate(i > 0, ", ")
		w.begin(s.advance(), anywhere)
	case conses:
		w.separate(i > 0, " :: ")
		w.begin(s.advance(), beforeCons)
	case entries:
		w.entry(i, s.of.At(i))
	}
}

func (w *writer) separate(needed bool, separator string) {
	if needed {
		w.text.WriteString(separator)
	}
}

// advance takes the next item of a list. The last of one that does not end in [] is its tail.
func (s *sequence) advance() Value {
	item := s.of.At(0)
	if MakerOf(s.of) != Cons {
		s.of = nil
		return item
	}
	switch tail := s.of.At(1); {
	case MakerOf(tail) == Cons:
		s.of = tail.(Compound)
	case s.style == items:
		s.of = nil
	default:
		s.of = &Tuple{Items: []Value{tail}}
	}
	return item
}

// entry writes a key, with a name bare as the lecture has it, or the value for the key.
func (w *writer) entry(i int, v Value) {
	if i%2 == 1 {
		w.text.WriteString(" := ")
		w.begin(v, anywhere)
		return
	}
	w.separate(i > 0, "]")
	w.text.WriteByte('[')
	if name, ok := v.(Str); ok && IsName(string(name)) {
		w.text.WriteString(string(name))
	} else {
		w.begin(v, anywhere)
	}
}

func (w *writer) end(s sequence) {
	if s.closer != 0 {
		w.text.WriteRune(s.closer)
	}
	if w.open = w.open[:len(w.open)-1]; len(w.open) < w.unquoted {
		w.unquoted = 0
	}
}

func (w *writer) start(opener string, s sequence) {
	w.text.WriteString(opener)
	w.open = append(w.open, s)
}

// begin writes a value that has no parts, or the start of one that has.
func (w *writer) begin(v Value, at place) {
	compound, ok := v.(Compound)
	switch {
	case !ok:
		text := w.leaf(v)
		if at == asField && text[0] == '-' || at != anywhere && v.Kind() == FunctionKind && text[0] != '<' {
			text = "(" + text + ")"
		}
		w.text.WriteString(text)
	case v.Kind() == DataKind:
		w.data(v.(Data), at)
	case IsRound(v) && compound.Len() > 1:
		w.start("(", sequence{of: compound, closer: ')'})
	case IsRound(v):
		w.start("⟨", sequence{of: compound, closer: '⟩'})
	case w.readable && compound.Constructor() != "":
		w.constructed(compound, 1, at)
	default:
		w.start("[", sequence{of: compound, closer: ']'})
	}
}

// constructed writes a constructor's name, and then its fields, which start at first.
func (w *writer) constructed(v Compound, first int32, at place) {
	opener, s := v.Constructor(), sequence{of: v, next: first, style: fields}
	if at == asField && v.Len() > int(first) {
		opener, s.closer = "("+opener, ')'
	}
	w.start(opener, s)
}

func (w *writer) data(v Data, at place) {
	switch v.Maker().Type.Notation {
	case AsList:
		w.list(v, at)
	case AsEnvironment, AsMemory:
		w.table(v)
	case ByConstructor:
		if !w.quote(v) {
			w.constructed(v, 0, at)
		}
	}
}

// quote writes a syntax tree as its quote. Inside what proved to be none it does not try again, which would be quadratic.
func (w *writer) quote(v Data) bool {
	write := v.Maker().Type.Quote
	if write == nil || !w.readable || w.unquoted > 0 {
		return false
	}
	text, ok := write(v, w.width)
	if w.text.WriteString(text); !ok {
		w.unquoted = len(w.open) + 1
	}
	return ok
}

func (w *writer) list(v Data, at place) {
	var end Value = v
	for MakerOf(end) == Cons && w.promised <= w.limit {
		end = end.(Data).At(1)
		w.promised++
	}
	switch {
	case v.Maker() == EmptyList:
		w.text.WriteString("[]")
	case MakerOf(end) == EmptyList || MakerOf(end) == Cons:
		w.start("[", sequence{of: v, style: items, closer: ']'})
	case at == anywhere:
		w.start("", sequence{of: v, style: conses})
	default:
		w.start("(", sequence{of: v, style: conses, closer: ')'})
	}
}

func (w *writer) table(v Data) {
	pairs, whole := Entries(v, max(0, w.limit-w.promised))
	w.promised += len(pairs)
	opener, s := "∅", sequence{of: &Tuple{Items: pairs}, style: entries}
	if !whole {
		opener = "…"
	}
	if len(pairs) > 0 {
		s.closer = ']'
	}
	w.start(opener, s)
}
