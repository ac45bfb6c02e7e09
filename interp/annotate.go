package interp

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/pass/annotate"
	"github.com/rung/rung/interp/internal/pass/annotate/meta"
)

func (j *job) annotate() {
	const mostStatic = 100
	if checkChoice("as", j.As, "rung"); j.Static < 0 || j.Static > mostStatic {
		panic(usage("annotate.static-count", mostStatic, j.Static))
	}
	p := j.load()
	plain := annotatable(p)
	switch {
	case !p.tree.Meta && len(p.tree.Types) > 0:
		panic(fault.New(fault.Rung, p.tree.Types[0].Span, "annotate.needs-meta").WithHint("annotate.needs-meta.hint"))
	case j.Static == 0 && j.fitsLetins(p, plain):
		annotation := annotate.Annotate(plain)
		if j.Detail {
			j.describeDecisions(annotation.Decisions())
		}
		j.showCode(core.LayoutMapped(annotation.Program))
	default:
		j.annotateForMachine(p.tree, plain)
	}
}

// annotatable is the program as the analyses take it. It raises an error unless it is plain, lexical and by value.
func annotatable(p *program) core.Expr {
	if p.semantics != rungs.Default {
		var at source.Span
		if p.tree.Lang != nil {
			at = p.tree.Lang.Span
		}
		panic(fault.New(fault.Rung, at, "annotate.semantics", p.semantics))
	}
	plain := core.Expand(p.tree, core.Options{KeepLetRec: true})
	core.Walk(plain, func(e core.Expr) bool {
		if core.Is[core.Staging](e) {
			panic(fault.New(fault.Rung, e.Span(), "annotate.already-staged").WithHint("annotate.already-staged.stage"))
		}
		return true
	})
	return plain
}

func (j *job) fitsLetins(p *program, plain core.Expr) bool {
	letins, _ := rungs.Find("letins")
	return !p.tree.Meta && annotate.Takes(plain) && fault.Catch(func() { letins.Check(p.tree, p.semantics) }) == nil
}

// annotateForMachine writes a two-level program for meta or, if the source is not on meta, for full.
func (j *job) annotateForMachine(tree *syntax.Program, plain core.Expr) {
	annotation := meta.Annotate(plain, meta.Options{
		Static: j.Static, Library: tree.Meta,
		Declares: func(constructor string) bool { return tree.Constructors[constructor] != nil },
	})
	if j.Detail {
		j.describeDecisions(annotation.Decisions())
	}
	preamble := "#lang full\n"
	if tree.Meta {
		preamble = syntax.Preamble(tree)
	}
	j.showCode(layOutAfter(preamble, annotation.Program))
	if len(annotation.Notes) > 0 {
		j.response.Residual = &wire.Residual{}
	}
	for _, note := range annotation.Notes {
		j.response.Residual.Notes = append(j.response.Residual.Notes, wire.Note{Place: j.place(note.At), Text: note.Message.In(j.language)})
	}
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
