package code

import "github.com/rung/rung/interp/internal/lang/value"

// Image is what instructions refer to by number. It only ever grows, so checkpoints share it.
type Image struct {
	Labels   []Label
	Literals []value.Value
	interned map[string]Word
	types    map[*value.Type]int

	// Statics are the objects with which the heap starts. They point to no others, and never move.
	Statics []Word
	// FrameRoom is enough stack for any frame.
	FrameRoom int
	// StampWords is 1 if each object ends with its serial number.
	StampWords int
}

// CallSlack is the room above a frame for the start of a call and for a delimiter.
const CallSlack = 16

// NewImage starts an image that holds only Void.
func NewImage(stamped bool) Image {
	m := Image{FrameRoom: 2 * CallSlack, interned: map[string]Word{}, types: map[*value.Type]int{}}
	if stamped {
		m.StampWords = 1
	}
	m.LabelOf(nil) // label 0 names no place
	m.AddStatic(NewHeader(KindVoid, 1+TableWidth, 0), Void, Void, Void, Void)
	return m
}

// AddLabel gives a label its number.
func (m *Image) AddLabel(l Label) int {
	m.Labels = append(m.Labels, l)
	return len(m.Labels) - 1
}

// LabelOf is a new label that only names a site.
func (m *Image) LabelOf(at *Site) int { return m.AddLabel(Label{Site: at}) }

// LabelOfType is the label of a type's first constructor. Those of the others follow it.
func (m *Image) LabelOfType(t *value.Type) int {
	if m.types[t] == 0 {
		m.types[t] = len(m.Labels)
		for _, ctor := range t.Constructors {
			m.AddLabel(Label{Ctor: ctor})
		}
	}
	return m.types[t]
}

// LabelOfConstructor is the label by which the constructor's values are known.
func (m *Image) LabelOfConstructor(c *value.Constructor) int { return m.LabelOfType(c.Type) + c.Index }

// Header is that of an object with so many fields.
func (m *Image) Header(k Kind, fields, label int) Word {
	return NewHeader(k, 1+fields+m.StampWords, label)
}

// AddStatic adds an object, before the run starts.
func (m *Image) AddStatic(object ...Word) Word {
	at := len(m.Statics)
	m.Statics = append(m.Statics, object...)
	return Pointer(at)
}

// Immediate is the word for a value that needs neither the heap nor the image.
func Immediate(v value.Value) (Word, bool) {
	switch v := v.(type) {
	case value.Int:
		w := Word(v) << 1
		return w, w>>1 == Word(v)
	case value.Bool:
		return Boolean(bool(v)), true
	case value.Nil:
		return NilWord, true
	default:
		return 0, false
	}
}

// Intern is the word for a constant. Equal constants get equal words.
func (m *Image) Intern(v value.Value) Word {
	if w, ok := Immediate(v); ok {
		return w
	}
	var key string
	if text, ok := v.(value.Str); ok {
		key = `"` + string(text)
	} else {
		key = value.ToBig(v).Text(16)
	}
	w, known := m.interned[key]
	if !known {
		w = Literal(len(m.Literals))
		m.Literals, m.interned[key] = append(m.Literals, v), w
	}
	return w
}

// Constant is the value of a word that is no pointer.
func (m *Image) Constant(w Word) value.Value {
	switch {
	case w.IsSmall():
		return value.Int(w >> 1)
	case w.IsLiteral():
		return m.Literals[w.LiteralIndex()]
	case w.IsBare():
		return &value.Made{Ctor: m.Labels[w.Label()].Ctor}
	case w == NilWord:
		return value.Nil{}
	default:
		return value.Bool(w == TrueWord)
	}
}
