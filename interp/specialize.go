package interp

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/pass/specialize"
)

const largestBudget = 100

func (j *job) specialize() {
	checkChoice("as", j.As, "rung")
	options := j.specializerOptions()
	p := j.load()
	requireDefaultSemantics(p)
	result := specialize.Program(p.tree, options)
	text, forms := layOutAfter(syntax.Preamble(p.tree), result.Program)
	if !readsBack(text, forms) {
		text, forms, result = p.file.Text, nil, specialize.Result{Notes: []specialize.Note{specialize.Unchanged(p.expr.Span())}}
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
		for _, f := range result.Functions {
			j.response.Residual.Functions = append(j.response.Residual.Functions, j.describeVersion(f))
		}
	}
}

// specializerOptions bound the memory only under a larger budget, since the usual one does that itself.
func (j *job) specializerOptions() specialize.Options {
	if j.Budget < 0 || j.Budget > largestBudget {
		panic(usage("specialize.budget", largestBudget))
	}
	limits := j.limits(fault.DefaultSteps)
	if j.Budget <= 1 {
		limits.Memory = 0
	} else if j.MaxMemory == 0 {
		limits.Memory = 4 * fault.DefaultMemory
	}
	return specialize.Options{Budget: j.Budget, Limits: limits}
}

func requireDefaultSemantics(p *program) {
	if p.semantics != rungs.Default {
		var at source.Span
		if p.tree.Lang != nil {
			at = p.tree.Lang.Span
		}
		panic(fault.New(fault.Rung, at, "specialize.semantics", p.semantics).WithHint("specialize.semantics.full"))
	}
}

func (j *job) describeVersion(f specialize.Function) wire.Version {
	version := wire.Version{Place: j.place(f.At), Name: f.Name, Known: []wire.KnownValue{}}
	var equations []string
	for _, known := range f.Known {
		equation := known.Value
		if known.Name != "" {
			equation = known.Name + " = " + known.Value
		}
		version.Known, equations = append(version.Known, wire.KnownValue(known)), append(equations, equation)
	}
	sentence := message.New("specialize.version.general", f.Name, f.Source)
	if equations != nil {
		sentence = message.New("specialize.version", f.Name, f.Source, strings.Join(equations, ", "))
	}
	version.Text = sentence.In(j.language)
	return version
}

// readsBack reports whether a printed program is within the limits on text and nesting.
func readsBack(text string, forms []core.Mapping) bool {
	if len(text) <= fault.MaxProgramBytes && len(forms) < fault.MaxNesting/2 {
		return true
	}
	return fault.Catch(func() { syntax.Parse(source.Decode(text)) }) == nil
}
