package machine

// word is a value, in a frame or on the heap. Its low bits say which sort:
//
//	…0   an integer of 63 bits, or bookkeeping that the collector may ignore
//	…01  the address of an object on the heap
//	…11  nil, a boolean, or the number of a string or large integer in the program's text
type word int64

const (
	// void is the object at address 0. Its fields all point to itself, so it
	// serves as the empty environment, the empty table and the empty list of frames.
	void word = 0<<2 | 1

	nilWord      word = 0<<2 | 3
	falseWord    word = 1<<2 | 3
	trueWord     word = 2<<2 | 3
	firstLiteral      = 3
)

func small(n int) word         { return word(n) << 1 }
func pointer(address int) word { return word(address)<<2 | 1 }
func literal(index int) word   { return word(index+firstLiteral)<<2 | 3 }

func boolean(truth bool) word {
	if truth {
		return trueWord
	}
	return falseWord
}

func (w word) isSmall() bool     { return w&1 == 0 }
func (w word) isPointer() bool   { return w&3 == 1 }
func (w word) number() int       { return int(w >> 1) }
func (w word) address() int      { return int(w >> 2) }
func (w word) literalIndex() int { return int(w>>2) - firstLiteral }

// kind says what an object is. Kinds are even, so that a header reads as an integer.
type kind uint8

// The kinds, with the fields that follow the header.
const (
	kindTuple        kind = 2 * iota // components, none of them delayed at any depth
	kindLazyTuple                    // components
	kindClosure                      // the environment or, with variables in slots, those that it uses
	kindContinuation                 // the innermost frame
	kindFrame                        // the next frame, the depth down to the last, the frame's words
	kindCell                         // content
	kindTable                        // tableWidth branches
	kindString                       // length, bytes
	kindRope                         // length, left part, right part
	kindBig                          // length with the number's sign, bytes
	kindCode                         // the code of the form's children, then the names that it binds
	kindName                         // none: a variable of generated code, known by its address
	kindImmediate                    // not an object

	// A cell may hold these in place of a value.
	kindEnvironment // parent, link, content; as a content, the cell that is shared
	kindForced      // value
	kindThunk       // environment
	kindVoid
)

func (k kind) isTuple() bool { return k <= kindLazyTuple }

// The fields of an environment, which binds one name and is that name's cell.
const (
	envParent  = 1
	envLink    = 2 // a far ancestor under lexical scope, the table of names under dynamic scope
	envContent = 3
	envCaller  = 4 // only while stepping: the label of the latest call
)

const tableWidth = 4

// An object starts with a header: its kind, its size in words with the header,
// and the label of the place that made it.
func header(k kind, size, label int) word { return word(label)<<36 | word(size)<<8 | word(k) }

func (w word) kind() kind { return kind(w) }
func (w word) size() int  { return int(w>>8) & (1<<28 - 1) }
func (w word) label() int { return int(w >> 36) }

func (w word) withKind(k kind) word { return w&^0xff | word(k) }

// A frame that waits for a value ends in a word of the same shape: its size, and the label at which it goes on.
func frameEnd(size, label int) word { return header(0, size, label) }
