package value

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// MaxCodeForms bounds generated code, which sharing can make astronomically
// large. Past it the text would not fit the limit on a program.
const MaxCodeForms = fault.MaxProgramBytes / 2

// BytesPerForm is about what a form takes while code is renamed and laid out.
const BytesPerForm = 256

// NotCode is the error for splicing or running v.
func NotCode(at source.Span, v Value) *fault.Error {
	err := fault.New(fault.Stage, at, "code.not-code", Describe(v))
	if v.Kind() == FunctionKind {
		return err
	}
	return err.WithHint("code.not-code.lift")
}

// NotLiftable is the error for lifting v, which is or holds a function or code.
func NotLiftable(at source.Span, v Value) *fault.Error {
	return fault.New(fault.Stage, at, "code.not-liftable", Describe(v))
}

// NoProgram is the error for a result v that is not code, and cannot be lifted to a program either.
func NoProgram(at source.Span, v Value) *fault.Error {
	return fault.New(fault.Stage, at, "code.no-program", Describe(v)).WithHint("code.no-program.hint")
}

// OpenCode is the error for code that is run, or is the result, outside the binder of name.
func OpenCode(at source.Span, name string) *fault.Error {
	return fault.New(fault.Stage, at, "code.open", name).WithHint("code.open.extrusion")
}

// AssignsOtherStage is the error for assigning name across a bracket or an escape.
func AssignsOtherStage(at source.Span, name string) *fault.Error {
	return fault.New(fault.Stage, at, "code.assign-other-stage", name)
}

// Crosses is the error for a static function in code, on a rung that does not let it in.
func Crosses(at source.Span, name string) *fault.Error {
	return fault.New(fault.Stage, at, "code.crosses", name).WithHint("code.crosses.escape")
}

// TooMuchCode is the error for code of more than MaxCodeForms forms.
func TooMuchCode(at source.Span) *fault.Error {
	return fault.New(fault.Limit, at, "code.too-large", message.Count(MaxCodeForms))
}

// TooDeepCode is the error for code that nests too deep to be read back.
func TooDeepCode(at source.Span) *fault.Error {
	return fault.New(fault.Limit, at, "code.too-deep", message.Count(fault.MaxNesting))
}
