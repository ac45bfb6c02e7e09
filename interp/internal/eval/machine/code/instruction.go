package code

import (
	"github.com/rung/rung/interp/internal/lang/value"
)

// Instruction is a piece of compiled program. Each names its successors, so there are no jumps.
type Instruction struct {
	Op Opcode
	// Fuel is counted in half steps. An instruction runs when Need is left, and
	// uses Cost. One that only completes the step before it needs 0, so a step is
	// never cut in two; one that lies between steps needs 1.
	Need, Cost int32
	Dst        int32
	X, Y, Z    Operand

	Next, Other *Instruction

	// Field is an offset in an object or in a frame.
	Field int32
	// One that waits writes End in EndSlot, and starts the new frame Shift slots up, Deepen waiting forms deeper.
	// A tail call has a Shift of 0, and a spare slot as its EndSlot.
	Shift, EndSlot, Deepen int32
	End                    Word
	// Header is that of the object that it makes.
	Header Word
	// Caller is the label of a call's site, as a Small. It is 0 in the library, whose calls are never shown.
	Caller Word
	// Words is a size that it asks of an object or passes to a frame, and Label a label.
	Words, Label int32
	Path         string
	Cases        []*Instruction

	*Notes
}

// Notes are the parts of an instruction that dispatch does not read.
type Notes struct {
	Site  *Site   // the form that is at fault if it fails
	Steps []*Site // the steps that it takes; only the last may fail or have an effect
	Top   int32   // no slot from here up holds anything of use
	Items []Operand
}

// Operand is a slot of the frame or a constant. Reading either is the same sum, which spares a branch.
type Operand struct {
	Slot, mask int32
	constant   Word
}

// InSlot is the operand that reads a slot.
func InSlot(slot int32) Operand { return Operand{Slot: slot, mask: -1} }

// Constant is the operand that is w.
func Constant(w Word) Operand { return Operand{constant: w} }

// IsConstant reports whether o reads no slot.
func (o Operand) IsConstant() bool { return o.mask == 0 }

// Read is the value of o in the frame at base.
func (o *Operand) Read(stack []Word, base int) Word {
	return stack[base+int(o.Slot)]&Word(o.mask) + o.constant
}

// Label is a place in the program that a word can name: an entry, a point of return, or a maker of objects.
type Label struct {
	In          *Instruction
	Dst, Deepen int32 // at a point of return: where the value goes, and how many forms waited
	Site        *Site
	// Ctor is the constructor of meta that the label stands for.
	Ctor *value.Constructor
	// Type is, for a tuple that a constructor of full makes, the first label of its type.
	Type int32
}

// SwapsOperands reports whether the ordering is OpLess with its operands the other way round: a > b is b < a.
func SwapsOperands(op value.Op) bool { return op == value.Greater || op == value.LessEq }

// SwapsBranches reports whether the comparison is OpLess or OpEqual with its branches the other way round: a >= b is not a < b.
func SwapsBranches(op value.Op) bool {
	return op == value.GreaterEq || op == value.LessEq || op == value.NotEqual
}

// TakeSteps makes the instruction stand for some steps.
func (in *Instruction) TakeSteps(steps []*Site) {
	in.Steps, in.Cost = steps, int32(2*len(steps))
	in.Need = in.Cost
	if in.Need == 0 && (in.Op == OpReturn || in.Op == OpForceAll) {
		in.Need = 1
	}
}
