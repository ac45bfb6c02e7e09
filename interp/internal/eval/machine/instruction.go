package machine

import "github.com/rung/rung/interp/internal/lang/core"

type opcode uint8

// The instructions that dispatch carries out itself in the usual case.
const (
	opMove opcode = iota // dst = x
	opAdd
	opSub
	opLess // go to next if x < y, else to other
	opEqual
	opCall   // enter other, with x, y and z as the last words of its frame
	opReturn // hand x to the frame below
	opApply  // call the function x on y, from the environment z
	opField  // dst = a field of the object x
	opProject
	opPair // dst = an object of the first few of x, y and z
	opTest // go to next if x is true, else to other
	opMul
	opDiv
	opMod
	opStore  // a field of the object x = y
	opLookup // dst = the value in the cell at the end of path from x, forced if it is delayed
	opEnter  // opBind, in the environment of the closure x
	opBind   // dst = the environment x, extended with y
	opShare  // dst = the cell at the end of path from x
	opAssign
	opPublish // enter the environment x in its own table
	opKeep    // keep y in the thunk x, and return it
	opSkip    // nothing, but for the steps that it carries
)

// The instructions that are always left to execute.
const (
	opObject = iota + opSkip + 1 // dst = an object of items
	opJoin
	opPrint
	opError
	opFail
	opForceAll
	opAbort
	opReset
	opCapture
	opQuote
	opSplice
	opLift
	opRun
	opDefine
	opRoutine
)

// instruction is a piece of compiled program. Each names its successors, so there are no jumps.
type instruction struct {
	op opcode
	// Fuel is counted in half steps. An instruction runs when need is left, and
	// uses cost. One that only completes the step before it needs 0, so a step is
	// never cut in two; one that lies between steps needs 1.
	need, cost int32
	dst        int32
	x, y, z    operand

	next, other *instruction

	// field is the offset that opField, opProject and opStore use, and where opCall puts x.
	field int32
	// A call writes end in endSlot, and starts the new frame shift slots up, deepen waiting forms deeper.
	// A tail call has a shift of 0, and a spare slot as its endSlot.
	shift, endSlot, deepen int32
	end                    word
	header                 word // of the object that is made
	path                   string

	*notes
}

// notes are the parts of an instruction that dispatch does not read.
type notes struct {
	site    *site   // the form that is at fault if it fails
	steps   []*site // the steps that it takes; only the last may fail or have an effect
	top     int32   // no slot from here up holds anything of use
	items   []operand
	routine func(*Machine)
}

// operand is a slot of the frame or a constant. Reading either is the same sum, which spares a branch.
type operand struct {
	slot, mask int32
	constant   word
}

func inSlot(slot int32) operand    { return operand{slot: slot, mask: -1} }
func constant(w word) operand      { return operand{constant: w} }
func (o operand) isConstant() bool { return o.mask == 0 }

func (o *operand) read(stack []word, base int) word {
	return stack[base+int(o.slot)]&word(o.mask) + o.constant
}

// label is a place in the program that a word can name: an entry, a point of return, or a maker of objects.
type label struct {
	in          *instruction
	dst, deepen int32 // at a point of return: where the value goes, and how many forms waited
	site        *site
}

// site ties an instruction to the program as the user wrote it.
type site struct {
	rule Rule
	form core.Expr
	// variable is the one that the form reads, assigns or binds.
	variable *variable
	// argument is the innermost expression around the form that a strategy may delay.
	argument core.Expr
	hole     *hole
	// The slots of the environment, of the form's first operand, and of its value.
	env, operands, dst int32
}

// hole is a form that waits, inside one frame, for the value of a child.
type hole struct {
	outer  *hole
	form   core.Expr
	child  int       // an index into core.Children, or holeOfThunk
	values []operand // of the children before it
	env    int32
	depth  int32 // of holes in this frame, this one too
	quoted bool
}

// holeOfThunk marks a thunk that waits to keep its value.
const holeOfThunk = -1

func (h *hole) count() int32 {
	if h == nil {
		return 0
	}
	return h.depth
}
