package interp

import (
	"maps"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/ladder"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/stage"
	"github.com/rung/rung/interp/internal/lang/value"
)

// evaluators has the interpreter of each rung but full, which the machine runs.
var evaluators = func() map[string]derive.Evaluator {
	all := ladder.Evaluators()
	maps.Copy(all, stage.Evaluators())
	return all
}()

func (j *job) run() {
	limits := j.limits(fault.DefaultSteps)
	j.evaluate(j.load(), limits, nil)
}

// evaluate runs a program and fills in the outcome. Output and steps are kept if it raises an error.
func (j *job) evaluate(p *program, limits fault.Limits, recorder *derive.Recorder) {
	if p.rung.OnMachine() {
		m := machine.New(p.expr, p.machineOptions(limits))
		defer j.keepRun(m)
		j.showValue(p.expr.Span(), m.Run())
		return
	}
	meter := fault.NewMeter(limits)
	defer func() { j.response.Output, j.response.Steps = meter.Output(), meter.Taken() }()
	j.showValue(p.expr.Span(), evaluators[p.rung.Name].Run(p.expr, meter, recorder))
}

// keepRun adds to the response what a run has given, however it ended.
func (j *job) keepRun(m *machine.Machine) {
	j.response.Output, j.response.Steps = m.Output(), m.Steps()
	j.warnOfRun(m.Warnings)
}

// showValue makes v the response's value.
func (j *job) showValue(at source.Span, v value.Value) {
	if j.Readable {
		j.response.Value = new(value.Readable(at, v))
		return
	}
	j.response.Value = new(value.Show(at, v))
	// The readable form is a courtesy: one that is too long is left out.
	_ = fault.Catch(func() {
		if readable := value.Readable(at, v); readable != *j.response.Value {
			j.response.Readable = readable
		}
	})
}
