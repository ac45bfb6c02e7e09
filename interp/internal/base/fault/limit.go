package fault

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
)

// MiB is the unit of the size limits.
const MiB = 1 << 20

// The limits that no option raises.
const (
	MaxProgramBytes = 4 * MiB
	MaxNesting      = 100_000
	MaxFrames       = 10_000_000
	MaxEvaluations  = 200_000
	MaxDigits       = 1_000_000
	MaxTextBytes    = 16 * MiB // one string, one printed value, all output
)

// The defaults of the limits that an option raises.
const (
	DefaultSteps        = 500_000_000
	DefaultCompareSteps = 10_000_000
	DefaultDeriveSteps  = 10_000
	DefaultMemory       = 256 * MiB
)

// TooManySteps is the error for passing the step limit.
func TooManySteps(at source.Span, limit int64) *Error {
	return New(Limit, at, "limit.steps", message.Count(limit)).WithHint("limit.steps.raise")
}

// TooMuchWork is the error for passing the limit on work.
func TooMuchWork(at source.Span) *Error { return New(Limit, at, "limit.work") }

// TooMuchMemory is the error for passing the memory limit, given in bytes.
func TooMuchMemory(at source.Span, limit int64) *Error {
	return New(Limit, at, "limit.memory", message.Count((limit+MiB-1)/MiB)).WithHint("limit.memory.raise")
}

// TooManyFrames is the error for passing MaxFrames.
func TooManyFrames(at source.Span) *Error {
	return New(Limit, at, "limit.frames", message.Count(MaxFrames)).WithHint("limit.frames.base-case")
}

// TooManyEvaluations is the error for passing MaxEvaluations.
func TooManyEvaluations(at source.Span) *Error {
	return New(Limit, at, "limit.evaluations", message.Count(MaxEvaluations)).WithHint("limit.evaluations.full")
}

// TooManyDigits is the error for passing MaxDigits.
func TooManyDigits(at source.Span) *Error {
	return New(Limit, at, "limit.digits", message.Count(MaxDigits))
}

// TooLongText is the error for a string or a printed value past MaxTextBytes.
func TooLongText(at source.Span) *Error {
	return New(Limit, at, "limit.string", MaxTextBytes/MiB)
}

// TooMuchOutput is the error for output past MaxTextBytes.
func TooMuchOutput(at source.Span) *Error {
	return New(Limit, at, "limit.output", MaxTextBytes/MiB)
}

// Stopped is the error for a run that its caller cancelled.
func Stopped(at source.Span) *Error { return New(Limit, at, "limit.stopped") }

// IsStop reports whether Stopped made the error.
func (e *Error) IsStop() bool { return e.Message.ID == Stopped(e.At).Message.ID }
