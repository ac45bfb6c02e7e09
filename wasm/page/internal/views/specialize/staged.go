//go:build js && wasm

package specialize

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Tags are counted for the choices that are not in sight only in code up to this size.
const quickCodeBytes = 16 << 10

// showStaged shows the code that a staged program generates, on its own rung or on two.
func (v *view) showStaged(stages []wire.Stretch) {
	rung := v.shown.Rung()
	// On staged the program has no annotations for the two-level rungs to follow.
	canCompare := rung != "staged"
	versus := v.options.versus && canCompare
	v.app.Editor.Mark(markDynamic, dynamicPlaces(stages)...)
	v.switches.show(v.options, canCompare)
	ui.Add(v.reasons, ui.Flag("hidden", true))
	switch {
	case versus:
		v.showBody("staged", message.New("residual.about.versus"))
		v.expect(2, derived.Verdict, v.options.tags)
		v.generate(v.left, 0, "twolevel")
		v.generate(v.right, 1, "letins")
		return
	case canCompare:
		v.showBody("staged", message.New("residual.about.two-level"))
	default:
		v.showBody("staged", message.New("residual.about.staged"))
	}
	ui.Add(v.right.Card, ui.Flag("hidden", true))
	v.expect(1, derived.Verdict, v.options.tags)
	v.generate(v.left, 0, rung)
}

// generate fills a pane with the code from one rung.
func (v *view) generate(p *pane, side int, rung string) {
	title := message.New("residual.generated", rung)
	request := v.request("stage")
	request.Lang, request.Detail = rung, v.options.tags == "none"
	v.requests.Add(request, func(plain interp.Response) {
		switch {
		case plain.Error != nil && plain.Error.Kind == "rung":
			p.ShowInstead(title, calmly(plain.Error, "residual.not-on-rung", rung))
		case plain.Error != nil && plain.Error.Kind == "stage":
			v.explainNoCode(p, rung, title, plain)
			return
		case plain.Error != nil:
			p.ShowInstead(title, v.app.Problem(plain.Error))
		case v.options.tags == "none":
			p.show(title, code{text: *plain.Program}, plain.Staging.Origins)
		}
		if plain.Error != nil || v.options.tags == "none" {
			showStaticOutput(p, plain.Output)
		}
		if plain.Error == nil {
			v.trial.Offer(side, title, *plain.Program)
			v.addTags(p, side, title, request, len(*plain.Program) <= quickCodeBytes)
		}
	})
}

// explainNoCode tells a program that is at fault from one that runs well, and only has no code to show.
func (v *view) explainNoCode(p *pane, rung string, title message.Message, staged interp.Response) {
	request := v.request("run")
	request.Lang = rung
	v.requests.Add(request, func(run interp.Response) {
		if run.Error != nil {
			p.ShowInstead(title, v.app.Problem(staged.Error))
		} else {
			p.ShowInstead(title, ui.El("p.muted", app.Sentence(staged.Error), " ", ui.Prose(staged.Error.Hint)))
		}
		showStaticOutput(p, staged.Output)
	})
}

// addTags lists the tagged code, if that is chosen, and counts the tags.
func (v *view) addTags(p *pane, side int, title message.Message, request interp.Request, countAll bool) {
	for _, tags := range tagChoices[1:] {
		chosen := tags == v.options.tags
		if !chosen && !countAll {
			continue
		}
		request.Tags, request.As, request.Detail = tags, v.options.language, true
		v.requests.Add(request, func(tagged interp.Response) {
			if tagged.Error == nil {
				v.switches.count(tags, side, tagged.Staging.Tags)
			}
			switch {
			case chosen && tagged.Error != nil:
				p.ShowInstead(title, calmly(tagged.Error, "residual.no-tags"))
			case chosen:
				p.show(title, code{text: *tagged.Program, ocaml: v.options.language == "ocaml"}, tagged.Staging.Origins)
				showStaticOutput(p, tagged.Output)
				if origins := tagged.Staging.Origins; len(origins) > 0 {
					p.Listing.Reveal(origins[0].Code) // the helpers in front are always the same
				}
			}
		})
	}
}

func showStaticOutput(p *pane, output string) {
	if output != "" {
		ui.Add(p.Remarks, derived.Printed("residual.static-output", output))
	}
}

// calmly words an error that only means that a tool does not apply to this program.
func calmly(failure *interp.Error, id string, args ...any) ui.Element {
	return ui.El("p.muted", ui.Say(id, args...), " ", ui.Prose(derived.Clip(failure.Message)))
}
