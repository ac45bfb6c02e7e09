package interp

import (
	"maps"
	"slices"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/explain/calls"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

var treeFormats = map[string]func(*wire.Tree) string{"text": tree.Text, "latex": tree.LaTeX, "svg": tree.SVG}

func (j *job) derive() {
	checkChoice("format", j.Format, slices.Sorted(maps.Keys(treeFormats))...)
	limits := j.limits(fault.DefaultDeriveSteps)
	p, note := j.load(), message.Message{}
	if j.Calls != "" || p.rung == rungs.Meta {
		j.deriveCalls(p)
		return
	}
	if p.rung.OnMachine() {
		j.offerFunctions(p)
		p = j.standIn(p)
		note = message.New("derive.stand-in", p.rung.Name, p.semantics)
	}
	recorder := derive.NewRecorder(limits.Memory)
	raised := fault.Catch(func() { j.evaluate(p, limits, recorder) })
	derivation := recorder.Tree(evaluators[p.rung.Name], raised, j.place)
	derivation.Rung, derivation.Note = p.rung.Name, note.In(j.language)
	if j.Detail {
		derivation.Source = evaluators[p.rung.Name].Source
	}
	j.showTree(derivation, raised)
}

// showTree puts a derivation in the response, and raises the error of its run again.
func (j *job) showTree(derivation *wire.Tree, raised *fault.Error) {
	if raised != nil && raised.Kind == fault.Limit {
		derivation.CutShort = tree.CutShort.In(j.language)
	}
	if offered := j.response.Tree; offered != nil {
		derivation.Functions = offered.Functions
	}
	j.response.Tree = derivation
	if j.Format != "" {
		j.response.Drawing = treeFormats[j.Format](derivation)
	}
	if raised != nil {
		panic(raised)
	}
}

// standIn loads a program of full on the first rung that has an evaluator, its semantics and its forms.
func (j *job) standIn(p *program) *program {
	for _, rung := range rungs.All {
		if _, ok := evaluators[rung.Name]; ok && rung.Semantics == p.semantics && rung.Accepts(p.tree) {
			return j.prepare(p.tree, rung.Name, "", "")
		}
	}
	refusal := fault.New(fault.Rung, p.expr.Span(), "derive.no-rung", p.semantics)
	if name := calls.FunctionsOf(p.expr).Likeliest(); name != "" {
		panic(refusal.WithHint("derive.no-rung.calls", name))
	}
	panic(refusal.WithHint("derive.no-rung.trace"))
}
