package interp

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/explain/hint"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// report puts an error into words, with its place and a hint. It maps nil to nil.
func (j *job) report(raised *fault.Error) *Error {
	if raised == nil {
		return nil
	}
	sentence, guess := raised.Message, raised.Hint
	// A guess speaks of the program's lines, which the arguments are not on.
	if j.loaded != nil && !j.inArguments(raised.At) {
		guess = hint.For(raised, j.loaded.tree, rungs.Choice{Rung: j.loaded.rung, Semantics: j.loaded.semantics})
	}
	reported := &Error{Kind: string(raised.Kind), Library: raised.Kind == fault.User && raised.Message.ID != "run.user"}
	if j.file != nil && raised.Kind != fault.Usage {
		reported.Place, reported.Excerpt = j.place(raised.At), j.file.Excerpt(raised.At)
		if j.inArguments(raised.At) && raised.Kind != fault.User {
			sentence = message.New("hint.in-arguments", sentence)
		}
	}
	for _, call := range raised.Calls {
		reported.Calls = append(reported.Calls, Call{call.Function, call.Arguments, j.place(call.At), call.Repeats, call.Further})
	}
	reported.Message, reported.Hint = sentence.In(j.language), guess.In(j.language)
	if j.Detail && reported.Line > 0 {
		reported.Offer, reported.Arms = hint.Offered(guess), j.missingArms(raised)
	}
	return reported
}

func (j *job) warn(warnings []*fault.Error) {
	for _, warning := range warnings {
		j.response.Warnings = append(j.response.Warnings, *j.report(warning))
	}
}

// place is a span as lines and columns of the program. What is in the arguments has the zero place.
func (j *job) place(span source.Span) wire.Place {
	if j.file == nil || j.inArguments(span) || span.InLibrary() {
		return wire.Place{}
	}
	return j.file.Place(span)
}

func (j *job) inArguments(span source.Span) bool {
	return j.arguments.End > 0 && span.End >= j.arguments.Start
}
