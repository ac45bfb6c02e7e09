package derive

// Phrase is notation, written part after part once the run has ended. A part is
// a string, which stands as it is; a core.Expr or a value.Value, which is cut
// short; a Phrase or a Term; an Environment or a *Memory, which the legend names
// if it is long; an Address; or Continuation.
type Phrase []any

// Term is a value or a thunk that has a notation of its own, such as ⟨λx. e, E⟩.
type Term interface{ Phrase() Phrase }

// Environment is a list of bindings. Implementations are pointers.
type Environment interface {
	// Innermost is the last binding made. The empty environment has none.
	Innermost() (binding Binding, ok bool)
}

// Binding is Outer[Name := Content]. Those two are parts of a Phrase.
type Binding struct {
	Name           string
	Content, Outer any
}

// Address is a cell of a memory, counted from 1.
type Address int

// Memory is Before[At := Content]. With no Before it is the empty memory.
type Memory struct {
	Before  *Memory
	At      Address
	Content any
}

// Continuation stands for the continuation of the call in whose judgement it is
// written. The legend describes it by the place of that call's form in its caller's.
type Continuation struct{}
