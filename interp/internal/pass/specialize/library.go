package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// A call of meta's library is unfolded like any other. Where the library's own code would have to be
// left in the residual, the machine backtracks and leaves the call instead, by the function's name.

func (a *activation) inLibrary() bool { return a.callee != nil && a.lambda().Library != nil }

// needsKnownKeys tells the functions of environments and memories, of which no part may be left as code.
func (a *activation) needsKnownKeys() bool {
	return a.inLibrary() && a.lambda().Library.Area == "lecture"
}

// What is known of a call that is left by name.
const (
	mayReturn = true
	fails     = false
)

// callByName backtracks to leave a call of the library as it is, or the call that a private function helps.
func (s *rules) callByName(a *activation, returns bool) {
	for a = a.call(); !library.Has(a.lambda().Library.Name); {
		a = a.parent.call()
	}
	s.backtrack(a.entry, func() {
		d := a.lambda().Library
		arguments := s.liftAll(append(argumentsOf(a.callee), a.argument), cause{"specialize.stays.library", a.calledAt, d.Name})
		s.give(s.emitValue(residual.Statement{Action: residual.Invoke, Form: a.site.Form, Name: d.Name, Operands: arguments}))
		if callsAnArgument(d) {
			s.mayCapture()
		}
		if !returns {
			s.stop()
		}
	})
}

// argumentsOf lists those that a function of the library has had so far. They are all that its closure captures.
func argumentsOf(closure *partial.Compound) []partial.Value {
	arguments := make([]partial.Value, len(closure.Parts))
	for i, capture := range closure.Lambda.Scope.Captures {
		arguments[slices.Index(closure.Lambda.Library.Params, capture.Name)] = closure.Parts[i]
	}
	return arguments
}

func callsAnArgument(d *library.Definition) (calls bool) {
	core.Walk(d.Value, func(e core.Expr) bool {
		if call, ok := e.(*core.App); ok {
			name, _ := core.UsedName(call.Fun)
			calls = calls || slices.Contains(d.Params, name)
		}
		return !calls
	})
	return calls
}

// callSpecially reports whether it has dealt with a call of the library that is not to be unfolded.
func (s *rules) callSpecially(a *activation) bool {
	switch name := a.lambda().Library.Name; {
	case name == "dynamic":
		s.give(s.emitValue(residual.Statement{Action: residual.Copy, Form: a.site.Form, Operands: []residual.Operand{s.lift(a.argument, unremarked)}}))
	case s.leftAsCode[a.lambda().Form]:
		s.callByName(a, mayReturn)
	case name == "lookup" && (s.tree.Constructors["Just"] != nil || s.tree.Constructors["Nothing"] != nil):
		s.callByName(a, mayReturn) // The program hides the constructors of its result, so the residual could not write them.
	default:
		return false
	}
	return true
}

// primitive does what the library cannot write in Rung.
func (s *rules) primitive(form *core.Primitive, arguments []partial.Value) {
	subject := s.known.constant(arguments[0])
	switch form.Op {
	case core.Ref:
		s.newRef(s.current, subject)
	case core.Get, core.Set:
		s.useRef(form, subject, arguments[1:])
	case core.Show:
		if data, known := partial.AsData(subject); known && s.affords(form, subject.About().Size) {
			s.give(s.values.Computed(form, value.Str(value.Show(form.Span(), data)), subject))
		} else {
			s.callByName(s.current, mayReturn)
		}
	case core.Chars, core.Ord, core.Chr, core.IsDigit, core.IsLetter, core.IsSpace, core.ToInt:
		s.runPrimitive(form, subject)
	case core.Misuse:
		s.callByName(s.current, fails)
	}
}

// runPrimitive has Rung's own machine compute a primitive on a string or a number.
func (s *rules) runPrimitive(form *core.Primitive, subject partial.Value) {
	argument, known := subject.(*partial.Constant)
	if !known || partial.ConstructorOf(argument) != nil || !s.affords(form, argument.Size) {
		s.callByName(s.current, mayReturn)
		return
	}
	s.spend(10 * partial.Allocated)
	var result value.Value
	call := &core.App{Fun: &core.Var{Name: string(form.Op)}, Arg: &core.Const{Value: argument.Value}}
	if fault.Catch(func() { result = machine.New(call, machine.Options{Semantics: rungs.Default, Meta: true}).Run() }) != nil {
		s.callByName(s.current, fails)
		return
	}
	var items []partial.Value
	for ; value.MakerOf(result) == value.Cons; result = result.(value.Data).At(1) {
		items = append(items, s.values.Computed(form, value.Flat(result.(value.Data).At(0)), argument))
	}
	if form.Op != core.Chars {
		s.give(s.values.Computed(form, value.Flat(result), argument))
		return
	}
	list := s.values.Construct(&core.Construct{At: form.At, Ctor: value.EmptyList}, nil)
	for _, item := range slices.Backward(items) {
		list = s.values.Construct(&core.Construct{At: form.At, Ctor: value.Cons}, []partial.Value{item, list})
	}
	s.spend(partial.Work(len(items)) * partial.Step)
	s.give(list)
}

// newRef makes a cell that is tracked as an assigned variable is. One that cannot be is left to the library.
func (s *rules) newRef(a *activation, content partial.Value) {
	if s.refBinders[a.site] == nil {
		s.refBinders[a.site] = &layout.Binder{Name: "cell", Assigned: true}
	}
	c := &cell{Summary: s.values.Cell(), binder: s.refBinders[a.site], form: a.site.Form, creator: a.parent}
	if s.startTracking(c, content) {
		s.give(s.values.Compound(partial.Shell{IsRef: true}, []partial.Value{c}))
	} else {
		s.callByName(a, mayReturn)
	}
}

func (s *rules) useRef(form *core.Primitive, subject partial.Value, content []partial.Value) {
	ref, ok := subject.(*partial.Compound)
	site := s.current.site.Form
	switch {
	case !ok || !ref.IsRef:
		s.callByName(s.current, partial.IsUnknown(subject))
	case form.Op == core.Get:
		s.give(s.read(site, ref.Parts[0].(*cell)))
	default:
		s.write(site, ref.Parts[0].(*cell), content[0])
	}
}
