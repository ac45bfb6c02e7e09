package specialize

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// Note says what was left undone at a place in the source.
type Note struct {
	At      source.Span
	Message message.Message
}

// Unchanged is the note for a program that is given back as it came.
func Unchanged(program source.Span) Note { return Note{program, message.New("specialize.unchanged")} }

// Function says what a function of the residual was made from.
type Function struct {
	Name string
	// Source is the name of the source's function, or the start of its text, and At is its place.
	Source string
	At     source.Span
	Known  []Known
}

// Known is an argument or a free variable of a function, and the value for which the function was specialised.
// An argument that only patterns take has no name.
type Known struct{ Name, Value string }

// cause is why a known value has to become code: the id of a message, where, and the variable or function concerned.
type cause struct {
	id   string
	at   source.Span
	name string
}

var (
	// neededWhole is the cause for an operand or a result. The note stands where the value was built.
	neededWhole = cause{id: "specialize.stays.whole"}
	// unremarked is the cause for a part of what has a note already, and for what the program hides on purpose.
	unremarked = cause{}
)

// report gathers what the user is told. Backtracking leaves it as it is.
type report struct {
	remarks map[remark]Note
	lifted  []liftedData
	made    map[*residual.Function]*function
}

// remark is a kind of note at a place, of which one is kept.
type remark struct {
	at source.Span
	id string
}

// liftedData earns a note if its code proves to be part of the finished program.
type liftedData struct {
	cause
	value *partial.Compound
	code  residual.Operand
}

func newReport() *report {
	return &report{remarks: map[remark]Note{}, made: map[*residual.Function]*function{}}
}

func (r *report) add(at source.Span, id string, args ...any) {
	r.remarks[remark{at, id}] = Note{at, message.New(id, args...)}
}

// lift records that a value became code. Plain data that the program outputs is no news, but a syntax tree is.
func (r *report) lift(v partial.Value, code residual.Operand, why cause) {
	data, ok := v.(*partial.Compound)
	if !ok || why == unremarked || data.Structure == partial.NoStructure || why.id == neededWhole.id && data.Structure != partial.Tree {
		return
	}
	if why.id == neededWhole.id && !data.Form.Span().InLibrary() {
		why.at = data.Form.Span()
	}
	r.lifted = append(r.lifted, liftedData{why, data, code})
}

// notes is for when the residual has been written. They are in the order of the source.
func (r *report) notes() []Note {
	for _, l := range r.lifted {
		if _, has := r.remarks[remark{l.at, l.id}]; has || !residual.Stays(l.code) {
			continue
		}
		if l.name == "" {
			r.add(l.at, l.id, partial.Describe(l.value))
		} else {
			r.add(l.at, l.id, partial.Describe(l.value), l.name)
		}
	}
	return slices.SortedFunc(maps.Values(r.remarks), func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.At.Start, b.At.Start), cmp.Compare(a.At.End, b.At.End), cmp.Compare(a.Message.ID, b.Message.ID))
	})
}

func (r *report) functions(definitions []residual.Definition) (functions []Function) {
	for _, d := range definitions {
		f := r.made[d.Function]
		callee, isClosure := f.key.Shape.(*partial.Compound)
		if !isClosure {
			continue // a continuation
		}
		var argument partial.Value
		if f.origin != nil {
			callee, argument = callee.Parts[0].(*partial.Compound), callee.Parts[1]
		}
		functions = append(functions, Function{d.Name, partial.Describe(callee), f.place, knownArguments(callee, argument)})
	}
	return functions
}

// knownArguments leaves out the functions that a closure calls by their own names, which are the same in every version.
func knownArguments(callee *partial.Compound, argument partial.Value) (known []Known) {
	add := func(b *layout.Binder, v partial.Value) {
		c, isCompound := v.(*partial.Compound)
		if isCompound && (c.Lambda == nil || c.Lambda.Name != b.Name || b.IsParameter) || partial.IsConstant(v) {
			known = append(known, Known{b.Name, partial.Describe(v)})
		}
	}
	captures := callee.Lambda.Scope.Captures
	order := make([]int, len(captures))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return captures[i].Order - captures[j].Order })
	for _, i := range order {
		add(captures[i].Binder, callee.Parts[i])
	}
	add(callee.Lambda.Param, argument)
	return known
}

// place is where a form is in the program. For one of the library, that is the program's call.
func (s *state) place(form core.Expr) source.Span { return s.current.placeOf(form) }

func (a *activation) placeOf(form core.Expr) source.Span {
	if form.Span().InLibrary() {
		return a.calledAt
	}
	return form.Span()
}
