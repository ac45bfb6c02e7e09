// Package inspect describes a machine that takes one step at a time: what a step did, and the state after it.
package inspect

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Inspector watches a run.
type Inspector struct {
	*machine.Machine
	observed observation
}

// New compiles a program to be stepped.
func New(program core.Expr, options machine.Options) *Inspector {
	options.Stepping = true
	return &Inspector{Machine: machine.New(program, options)}
}

// UserSpan is the span itself or, if it lies in the library, that of the user's call for which the library is running.
func (m *Inspector) UserSpan(span source.Span) source.Span {
	if span.InLibrary() {
		return m.CallOfLibrary().Span()
	}
	return span
}
