package code

// Word is a value, in a frame or on the heap. Its low bits say which sort:
//
//	…0   an integer of 63 bits, or bookkeeping that the collector may ignore
//	…01  the address of an object on the heap
//	…11  nil, a boolean, the number of a Literal, or the label of a constructor that has no fields
type Word int64

const (
	// Void is the object at address 0. Its fields all point to itself, so it
	// serves as the empty environment, the empty table and the empty list of frames.
	Void Word = 0<<2 | 1

	NilWord      Word = 0<<2 | 3
	FalseWord    Word = 1<<2 | 3
	TrueWord     Word = 2<<2 | 3
	firstLiteral      = 3
)

func Small(n int) Word         { return Word(n) << 1 }
func Pointer(address int) Word { return Word(address)<<2 | 1 }
func Literal(index int) Word   { return Word(index+firstLiteral)<<2 | 3 }

// Bare is the value of a constructor that has no fields. Its label is where a header has one.
func Bare(label int) Word { return Word(label)<<36 | 3 }

func Boolean(truth bool) Word {
	if truth {
		return TrueWord
	}
	return FalseWord
}

func (w Word) IsSmall() bool     { return w&1 == 0 }
func (w Word) IsPointer() bool   { return w&3 == 1 }
func (w Word) IsBare() bool      { return w&3 == 3 && w.Label() != 0 }
func (w Word) IsLiteral() bool   { return w&3 == 3 && w > TrueWord && w.Label() == 0 }
func (w Word) Number() int       { return int(w >> 1) }
func (w Word) Address() int      { return int(w >> 2) }
func (w Word) LiteralIndex() int { return int(w>>2) - firstLiteral }

// Kind says what an object is. Kinds are even, so that a header reads as an integer.
type Kind uint8

// The kinds, with the fields that follow the header.
const (
	KindTuple        Kind = 2 * iota // components, none of them delayed at any depth
	KindLazyTuple                    // components
	KindData                         // the fields of a constructor of meta, likewise; its label is the constructor's
	KindLazyData                     // fields
	KindClosure                      // the environment or, with variables in slots, those that it uses
	KindContinuation                 // the innermost frame
	KindFrame                        // the next frame, the depth down to the last, the frame's words
	KindCell                         // content
	KindRef                          // content; the value that the library's ref makes
	KindTable                        // TableWidth branches
	KindString                       // length, bytes
	KindRope                         // length, left part, right part
	KindBig                          // the index of a large integer, which is kept beside the heap
	KindCode                         // the code of the form's children, then the names that it binds
	KindName                         // none: a variable of generated code, known by its address
	KindImmediate                    // not an object

	// A cell may hold these in place of a value.
	KindEnvironment // parent, link, content; as a content, the cell that is shared
	KindForced      // value
	KindThunk       // environment
	KindVoid
)

func (k Kind) IsTuple() bool    { return k <= KindLazyTuple }
func (k Kind) IsCompound() bool { return k <= KindLazyData }
func (k Kind) IsFunction() bool { return k == KindClosure || k == KindContinuation }
func (k Kind) IsLazy() bool     { return k == KindLazyTuple || k == KindLazyData }

// Lazy is the kind of a compound whose components may be delayed, and Strict that of one whose components are not.
func (k Kind) Lazy() Kind   { return k | KindLazyTuple }
func (k Kind) Strict() Kind { return k &^ KindLazyTuple }

// The fields of an environment, which binds one name and is that name's cell.
const (
	EnvParent  = 1
	EnvLink    = 2 // a far ancestor under lexical scope, the table of names under dynamic scope
	EnvContent = 3
	EnvCaller  = 4 // only while stepping: the label of the latest call
)

// The size of the trie in which dynamic scope finds names. It has room for more than fit in a program's text.
const (
	TableWidth     = 4
	MaxTableHeight = 12
)

// NewHeader is the word with which an object starts: its kind, its size in words with the header,
// and the label of the place that made it.
func NewHeader(k Kind, size, label int) Word { return Word(label)<<36 | Word(size)<<8 | Word(k) }

func (w Word) Kind() Kind { return Kind(w) }
func (w Word) Size() int  { return int(w>>8) & (1<<28 - 1) }
func (w Word) Label() int { return int(w >> 36) }

func (w Word) WithKind(k Kind) Word { return w&^0xff | Word(k) }

// FrameEnd is the word of the same shape in which a waiting frame ends: its size, and the label at which it goes on.
func FrameEnd(size, label int) Word { return NewHeader(0, size, label) }
