package interp

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/pass/specialize"
)

func (j *job) specialize() {
	checkChoice("as", j.As, "rung")
	limits := j.limits(fault.DefaultSteps)
	p := j.load()
	plain := plainProgram(p)
	result := specialize.Program(plain, limits)
	text, forms := core.LayoutSugared(result.Program)
	if !readsBack(text, forms) {
		text, forms, result.Notes = p.file.Text, nil, []specialize.Note{specialize.Unchanged(plain)}
		if j.From != "" || j.Arguments != "" {
			text = syntax.Format(p.tree, false)
		}
	}
	j.response.Program, j.response.Residual = &text, &wire.Residual{Notes: []wire.Note{}}
	for _, note := range result.Notes {
		j.response.Residual.Notes = append(j.response.Residual.Notes, wire.Note{Place: j.place(note.At), Text: note.Message.In(j.language)})
	}
	if j.Detail {
		j.response.Residual.Origins = j.origins(text, forms)
	}
}

// plainProgram is the program as the specialiser takes it. It raises an error for one that it cannot take.
func plainProgram(p *program) core.Expr {
	if p.semantics != rungs.Default {
		var at source.Span
		if p.tree.Lang != nil {
			at = p.tree.Lang.Span
		}
		panic(fault.New(fault.Rung, at, "specialize.semantics", p.semantics).WithHint("specialize.semantics.full"))
	}
	plain := core.Expand(p.tree, core.Options{KeepLetRec: true})
	if p.tree.Meta {
		panic(fault.New(fault.Rung, plain.Span(), "specialize.not-covered", "#lang meta"))
	}
	core.Walk(plain, func(e core.Expr) bool {
		if core.Is[core.Staging](e) {
			panic(fault.New(fault.Rung, e.Span(), "specialize.staged").WithHint("annotate.already-staged.stage"))
		}
		return true
	})
	return plain
}

// readsBack reports whether a printed program is within the limits on text and nesting.
func readsBack(text string, forms []core.Mapping) bool {
	if len(text) <= fault.MaxProgramBytes && len(forms) < fault.MaxNesting/2 {
		return true
	}
	return fault.Catch(func() { syntax.Parse(source.Decode(text)) }) == nil
}
