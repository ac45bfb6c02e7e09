// Package fault holds the errors of Rung programs, and the limits of a run.
//
// A pass raises an error with panic and its caller receives it with Catch, so
// that an evaluator reads like its rules and not like its error handling.
package fault

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
)

// Kind is the class of an error, as users see it.
type Kind string

// The kinds of error. Usage is a fault of the request, not of the program.
const (
	Syntax   Kind = "syntax"
	Rung     Kind = "rung"
	Unbound  Kind = "unbound"
	Type     Kind = "type"
	Division Kind = "division"
	Match    Kind = "match"
	User     Kind = "user"
	Stage    Kind = "stage"
	Limit    Kind = "limit"
	Usage    Kind = "usage"
)

// Error is a fault at a place in the text as typed.
type Error struct {
	Kind    Kind
	At      source.Span
	Message message.Message
	Hint    message.Message
	// Calls are those in progress, the innermost first. Only the machine knows them.
	Calls []Call
}

// Call is a call in progress.
type Call struct {
	Function  string
	Arguments []string
	// At is where it stands, in the function's body.
	At source.Span
	// Repeats counts the calls further out that stand at the same place, and
	// Further, in the last of a list, those that are neither listed nor counted.
	Repeats, Further int
}

// New makes an error whose sentence is the catalogue's id.
func New(kind Kind, at source.Span, id string, args ...any) *Error {
	return &Error{Kind: kind, At: at, Message: message.New(id, args...)}
}

// WithHint adds a guess at the cause.
func (e *Error) WithHint(id string, args ...any) *Error {
	e.Hint = message.New(id, args...)
	return e
}

func (e *Error) Error() string {
	return string(e.Kind) + " error: " + e.Message.In(message.English)
}

// Catch runs pass and returns the error that it raised, or nil.
func Catch(pass func()) (raised *Error) {
	defer func() {
		if cause := recover(); cause != nil {
			var ok bool
			if raised, ok = cause.(*Error); !ok {
				panic(cause)
			}
		}
	}()
	pass()
	return nil
}

// NotBound is the error for reading or assigning a name that has no binding.
func NotBound(at source.Span, name string) *Error {
	return New(Unbound, at, "run.unbound", name)
}

// Raised is the error of the form `error e`.
func Raised(at source.Span, text string) *Error {
	return New(User, at, "run.user", text)
}
