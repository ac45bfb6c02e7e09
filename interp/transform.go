package interp

import (
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/pass/transform"
)

// mostPasses bounds the work of one request: a pass takes no steps that a limit could count.
const mostPasses = 8

func (j *job) transform() {
	if len(j.To) == 0 || slices.Contains(j.To, "") {
		panic(usage("transform.no-pass", rungs.List(transform.Passes())))
	}
	if len(j.To) > mostPasses {
		panic(usage("transform.many-passes", mostPasses))
	}
	for _, pass := range j.To {
		checkChoice("to", pass, transform.Passes()...)
	}
	p := j.load()
	checkTransformable(p)
	functions := transform.Functions(p.tree)
	if j.Detail {
		j.response.Transformation = &Transformation{Functions: functions}
	}
	for _, name := range j.Only {
		if !slices.Contains(functions, name) {
			panic(suggest(usage("transform.no-function", name), name, functions))
		}
	}
	stages := transform.Through(j.To, p.tree, j.Only)
	j.response.Program = &stages[len(stages)-1].Text
	if detail := j.response.Transformation; detail != nil {
		placeBefore := j.place
		for _, stage := range stages {
			detail.Stages, placeBefore = append(detail.Stages, stageOf(stage.Tree.File, stage.Origins, placeBefore)), stage.Tree.File.Place
		}
	}
}

// stageOf gives the origins of a printed program as lines and columns.
func stageOf(printed *source.File, origins transform.Origins, placeBefore func(source.Span) Place) Stage {
	stage := Stage{Program: printed.Text}
	for _, origin := range origins {
		if from := placeBefore(origin.Source); from != (Place{}) {
			stage.Origins = append(stage.Origins, wire.Origin{Code: printed.Place(origin.Code), Source: from})
		}
	}
	return stage
}

// checkTransformable raises an error unless the program runs by value under lexical scope, and has no staging form.
func checkTransformable(p *program) {
	if p.semantics != rungs.Default {
		var at source.Span
		if p.tree.Lang != nil {
			at = p.tree.Lang.Span
		}
		panic(fault.New(fault.Rung, at, "transform.semantics", p.semantics).WithHint("transform.semantics.hint"))
	}
	core.Walk(p.expr, func(e core.Expr) bool {
		if core.Is[core.Staging](e) {
			panic(fault.New(fault.Rung, e.Span(), "transform.staged").WithHint("annotate.already-staged.stage"))
		}
		return true
	})
}
