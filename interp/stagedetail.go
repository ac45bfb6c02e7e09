package interp

import (
	"cmp"
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
)

// stagedSpan is the text of a form, and its stage.
type stagedSpan struct {
	source.Span
	dynamic bool
}

// stagesOf lists where a two-level program changes its stage, outer forms first.
func stagesOf(p *program) []stagedSpan {
	spans := []stagedSpan{{p.expr.Span(), p.rung.Name == "staged"}}
	core.Walk(p.expr, func(e core.Expr) bool {
		if opens := core.Is[*core.Bracket](e); opens || core.Is[*core.Escape](e) {
			spans = append(spans, stagedSpan{e.Span(), opens})
		}
		return true
	})
	return spans
}

// flatten cuts nested spans into stretches that do not overlap, each with the stage of the innermost span.
func flatten(spans []stagedSpan) []stagedSpan {
	slices.SortStableFunc(spans, func(a, b stagedSpan) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	var flat, open []stagedSpan
	var done int32
	// advance gives the text up to an offset to the spans that are open, and closes those that end in it.
	advance := func(to int32) {
		for ; len(open) > 0; open = open[:len(open)-1] {
			top := open[len(open)-1]
			if end := min(top.End, to); end > done {
				if last := len(flat) - 1; last >= 0 && flat[last].End == done && flat[last].dynamic == top.dynamic {
					flat[last].End = end
				} else {
					flat = append(flat, stagedSpan{source.Span{Start: done, End: end}, top.dynamic})
				}
				done = end
			}
			if top.End > to {
				break
			}
		}
		done = to
	}
	var end int32
	for _, span := range spans {
		advance(span.Start)
		open, end = append(open, span), max(end, span.End)
	}
	advance(end)
	return flat
}

func (j *job) describeStages(spans []stagedSpan) {
	staging := &wire.Staging{Stages: []wire.Stretch{}}
	for _, stretch := range flatten(spans) {
		if place := j.place(stretch.Span); place != (wire.Place{}) {
			staging.Stages = append(staging.Stages, wire.Stretch{Place: place, Dynamic: stretch.dynamic})
		}
	}
	j.response.Staging = staging
}

// origins links the forms of a printed program to the source.
func (j *job) origins(text string, forms []core.Mapping) (origins []wire.Origin) {
	printed := source.Decode(text)
	for _, form := range forms {
		if from := j.place(form.Expr.Span()); from != (wire.Place{}) {
			code := printed.Place(source.Span{Start: int32(form.Start), End: int32(form.End)})
			origins = append(origins, wire.Origin{Code: code, Source: from})
		}
	}
	return origins
}
