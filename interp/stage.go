package interp

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/stage"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/ocaml"
	"github.com/rung/rung/interp/internal/pass/tags"
)

func (j *job) stage() {
	checkChoice("tags", j.Tags, "none", "all", "needed")
	checkChoice("as", j.As, "rung", "ocaml")
	limits := j.limits(fault.DefaultSteps)
	p := j.load()
	if j.Detail {
		j.describeStages(stagesOf(p))
	}
	code := j.generate(p, limits)
	if j.Detail {
		j.response.Staging.Steps = j.response.Steps
	}
	// OCaml has no untagged form of code that lacks a simple type, so there none means needed.
	options := tags.Options{All: j.Tags == "all", Target: tags.Rung{}}
	plain := !options.All && j.Tags != "needed"
	if j.As == "ocaml" {
		options.Target, plain = ocaml.Target{}, false
	}
	bytesPerForm := int64(value.BytesPerForm)
	if !plain {
		bytesPerForm = options.BytesPerForm()
	}
	if stage.CheckSize(code, bytesPerForm, limits.Memory); plain {
		j.showCode(layOut(p.tree, code))
		return
	}
	tagged := tags.Write(code, options)
	j.showCode(tagged.Text, tagged.Forms)
	if j.Detail {
		j.response.Staging.Tags = tagged.Tags
	}
}

// generate runs the static part of a program. Its output is kept if it raises an error.
func (j *job) generate(p *program, limits fault.Limits) core.Expr {
	if p.rung.OnMachine() {
		m := machine.New(p.expr, p.machineOptions(limits))
		defer func() { j.keepStaticOutput(m.Output(), m.Steps()) }()
		m.Run()
		return requireConstructors(p.tree, m.Program())
	}
	meter := fault.NewMeter(limits)
	defer func() { j.keepStaticOutput(meter.Output(), meter.Taken()) }()
	if p.rung.Name == "staged" {
		return stage.Translate(p.expr, meter, nil)
	}
	return stage.Program(p.expr, evaluators[p.rung.Name].Run(p.expr, meter, nil))
}

// requireConstructors raises an error if code has one of the library's constructors, and in its text the program's own would hide it.
func requireConstructors(from *syntax.Program, code core.Expr) core.Expr {
	if from.Meta {
		core.Walk(code, func(e core.Expr) bool {
			if built, ok := e.(*core.Construct); ok {
				if own := from.Constructors[built.Ctor.Name]; own != nil && own.Value != built.Ctor {
					panic(fault.New(fault.Stage, e.Span(), "code.hidden-constructor", own.Name))
				}
			}
			return true
		})
	}
	return code
}

// keepStaticOutput adds the fields of a run to the response, if the run printed.
func (j *job) keepStaticOutput(output string, steps int64) {
	if j.response.Output, j.response.Steps = output, steps; output != "" {
		j.response.shape |= hasOutcome
	}
}

// layOut writes code that was made from a program as a program of its own.
func layOut(from *syntax.Program, code core.Expr) (string, []core.Mapping) {
	if !from.Meta {
		return core.LayoutMapped(code)
	}
	return layOutAfter(syntax.Preamble(from), code)
}

func layOutAfter(preamble string, code core.Expr) (string, []core.Mapping) {
	text, forms := core.LayoutSugared(code)
	for i := range forms {
		forms[i].Start += len(preamble)
		forms[i].End += len(preamble)
	}
	return preamble + text, forms
}

// showCode makes a text the response's program. The first of its forms is the whole.
func (j *job) showCode(text string, forms []core.Mapping) {
	whole := forms[0].Expr.Span()
	if len(text) > fault.MaxProgramBytes {
		panic(fault.New(fault.Limit, whole, "tags.too-long", fault.MaxProgramBytes/fault.MiB))
	}
	// Tags, brackets and escapes add to the nesting, and only the parser knows just how it counts.
	mayBeTooDeep := j.As != "ocaml" && len(forms) > fault.MaxNesting/2
	if mayBeTooDeep && fault.Catch(func() { syntax.Parse(source.Decode(text)) }) != nil {
		panic(value.TooDeepCode(whole))
	}
	j.response.Program = &text
	if j.Detail {
		j.response.Staging.Origins = j.origins(text, forms)
	}
}
