package interp

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

func (j *job) annotate() {
	checkChoice("as", j.As, "rung")
	p := j.loadPlain()
	annotation := annotate.Annotate(p.expr)
	if j.Detail {
		j.describeDecisions(annotation.Decisions())
	}
	j.showCode(core.LayoutMapped(annotation.Program))
}

// loadPlain loads a program that may name any rung, so long as letins has its semantics and its forms, none of them staging.
func (j *job) loadPlain() (p *program) {
	semantics := j.load().semantics
	// The tree is not read again: on letins, an OCaml term would be a two-level program.
	if err := fault.Catch(func() { p = j.prepare(j.tree, "letins", string(semantics.Scope), string(semantics.Strategy)) }); err != nil {
		panic(err.WithHint("annotate.needs-letins"))
	}
	core.Walk(p.expr, func(e core.Expr) bool {
		if core.Is[core.Staging](e) {
			panic(fault.New(fault.Rung, e.Span(), "annotate.already-staged").WithHint("annotate.already-staged.stage"))
		}
		return true
	})
	return p
}

func (j *job) describeDecisions(decisions []annotate.Decision) {
	const width = 40
	var reasons []wire.Reason
	forms := make([]stagedSpan, len(decisions))
	for i, d := range decisions {
		if forms[i] = (stagedSpan{d.Form.Span(), d.Dynamic}); d.Dynamic {
			reasons = append(reasons, wire.Reason{Place: j.place(d.Form.Span()), Form: core.Brief(d.Form, width), Text: d.Reason.In(j.language)})
		}
	}
	j.describeStages(forms)
	j.response.Staging.Reasons = reasons
}
