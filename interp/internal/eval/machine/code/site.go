package code

import "github.com/rung/rung/interp/internal/lang/core"

// Site ties an instruction to the program as the user wrote it.
type Site struct {
	Rule Rule
	Form core.Expr
	// Variable is the one that the form reads, assigns or binds.
	Variable *Variable
	// Argument is the innermost expression around the form that a strategy may delay.
	Argument core.Expr
	Hole     *Hole
	// Function is the one in whose frame the form runs; nil outside any, and in a thunk or a reset.
	Function *Function
	// CallsLibrary is true for a call of a name that the program leaves to the library.
	CallsLibrary bool
	// Arm is the index of the arm that the step is about, if the form is a case.
	Arm int32
	// The slots of the environment, of the form's first operand, and of its value.
	Env, Operands, Dst int32
}

// InLibrary reports whether the form is the library's, and not the user's.
func (s *Site) InLibrary() bool { return s.Form.Span().InLibrary() }

// Function is what an error can say of a call in progress.
type Function struct {
	// Name is empty for a λ that was not bound to one.
	Name   string
	Lambda core.Expr
	// Params starts with those of the λs that it is the body of.
	Params []*Variable
	// InSlots is how many of the last Params are the first slots of the frame. With none, they are in its environment.
	InSlots int
	// InClosure has the field of each variable that its closure holds, which is in the slot after those.
	InClosure map[*Variable]int32
	Recursive bool
}

// Hole is a form that waits, inside one frame, for the value of a child.
type Hole struct {
	Outer  *Hole
	Form   core.Expr
	Child  int       // an index into core.Children, or HoleOfThunk
	Values []Operand // of the children before it
	Env    int32
	Depth  int32 // of holes in this frame, this one too
	Quoted bool
}

// HoleOfThunk marks a thunk that waits to keep its value.
const HoleOfThunk = -1

// Count is how many holes there are from h outwards. h may be nil.
func (h *Hole) Count() int32 {
	if h == nil {
		return 0
	}
	return h.Depth
}

// Variable is what a run can ask about a binder.
type Variable struct {
	Name   string
	Binder core.Expr
	Level  int  // how many environments there are up to and with its own
	Quoted bool // bound inside a bracket

	Assignments int
	Recursive   bool // one of those assignments only ties a letrec
}

// IsAssigned reports whether the variable may change once it has its value.
func (v *Variable) IsAssigned() bool {
	return v.Assignments > 1 || v.Assignments == 1 && !v.Recursive
}
