package machine

import (
	"fmt"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

var defaultLimits = fault.Limits{Steps: fault.DefaultSteps, Memory: fault.DefaultMemory}

func load(text string, options Options) *Machine {
	options.Meta = strings.HasPrefix(text, "#lang meta")
	return New(core.Read(text, core.Options{KeepLetRec: options.Semantics.Strategy.Delays()}), options)
}

// outcome is all that a run shows. The answer is the value, or the id of the error's message.
type outcome struct {
	answer, output string
	at             source.Span
	steps          int64
}

func (o outcome) String() string {
	return fmt.Sprintf("%.200s at %v after %q in %d steps", o.answer, o.at, o.output, o.steps)
}

// finish runs a machine to its end, a round at a time.
func finish(m *Machine, round func()) (o outcome) {
	if raised := fault.Catch(func() {
		for !m.Done() {
			round()
		}
		o.answer = value.Show(m.place(), m.Run())
	}); raised != nil {
		o.answer, o.at = raised.Message.ID, raised.At
	}
	o.output, o.steps = m.Output(), m.Steps()
	return o
}

func run(text string, semantics rungs.Semantics, limits fault.Limits) outcome {
	m := load(text, Options{Semantics: semantics, Limits: limits})
	return finish(m, func() { m.Run() })
}
