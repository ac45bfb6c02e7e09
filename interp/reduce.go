package interp

import (
	"cmp"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/reduce"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

var reductionFormats = map[string]func([]wire.Reduction, bool) string{"text": tree.ReductionsText, "latex": tree.ReductionsLaTeX}

// reduce rewrites the program until no redex is left. The terms so far are kept if it raises an error.
func (j *job) reduce() {
	checkChoice("order", j.Order, string(reduce.ByValue), string(reduce.ByName), string(reduce.Normal))
	checkChoice("format", j.Format, "text", "latex")
	limits, p := j.limits(fault.DefaultDeriveSteps), j.load()
	rewriter := reduce.New(p.tree, j.order(p), limits)
	raised := fault.Catch(func() { j.rewrite(rewriter, limits) })
	if j.Format != "" {
		j.response.Drawing = reductionFormats[j.Format](j.response.Reductions, raised != nil && raised.Kind == fault.Limit)
	}
	if raised != nil {
		panic(raised)
	}
}

// order is the request's, or else the program's own strategy.
func (j *job) order(p *program) reduce.Order {
	order := reduce.Order(cmp.Or(j.Order, string(p.semantics.Strategy)))
	switch {
	case p.semantics.Scope == rungs.Dynamic:
		panic(fault.New(fault.Rung, source.Span{}, "reduce.dynamic").WithHint("reduce.step-instead"))
	case order == reduce.Order(rungs.ByNeed):
		panic(fault.New(fault.Rung, source.Span{}, "reduce.need").WithHint("reduce.need.hint"))
	case order == reduce.Order(rungs.ByReference):
		return reduce.ByValue // Without assignment, nothing can tell them apart.
	default:
		return order
	}
}

func (j *job) rewrite(rewriter *reduce.Rewriter, limits fault.Limits) {
	r, meter, whole := &j.response, fault.NewMeter(limits), j.tree.Body.Span
	defer func() { r.Output, r.Steps = meter.Output(), int64(len(r.Reductions)-1) }()
	room := fault.MaxTextBytes
	add := func(reduction wire.Reduction, sentence message.Message) {
		reduction.Parts = sentence.Parts(j.language)
		reduction.Sentence = message.Join(reduction.Parts)
		r.Reductions, room = append(r.Reductions, reduction), room-len(reduction.Text)
	}
	add(wire.Reduction{Text: rewriter.Text().Text, Rule: "start"}, message.New("reduce.rule.start"))
	for step, found := rewriter.Step(); found; step, found = rewriter.Step() {
		meter.Step(whole)
		limits.Poll(whole, meter.Taken())
		if room < 0 {
			panic(fault.New(fault.Limit, whole, "reduce.too-long", fault.MaxTextBytes/fault.MiB))
		}
		if step.Printed != "" {
			meter.PrintLine(whole, step.Printed[:len(step.Printed)-1])
		}
		r.Reductions[len(r.Reductions)-1].Redex = wire.Bytes{Start: step.Before.Start, End: step.Before.End}
		add(wire.Reduction{
			Text: step.After.Text, Rule: string(step.Rule), Printed: step.Printed, Renames: step.Renamed != nil,
			Result: wire.Bytes{Start: step.After.Start, End: step.After.End},
		}, explainRewriting(step))
	}
	if v, isValue := rewriter.Value(); isValue {
		j.showValue(whole, v)
	} else {
		r.Value = &r.Reductions[len(r.Reductions)-1].Text
	}
}

func explainRewriting(step reduce.Step) message.Message {
	const mostNamed = 4
	sentence := message.New("reduce.rule." + string(step.Rule))
	for _, renaming := range step.Renamed[:min(len(step.Renamed), mostNamed)] {
		sentence = message.New("reduce.renamed", sentence, renaming.From, renaming.To)
	}
	return sentence
}
