//go:build js && wasm

package specialize

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// switches choose the form in which generated code is shown.
type switches struct {
	element, versus, explanation ui.Element
	// buttons has one for each choice of tags and of language.
	buttons map[string]ui.Element
	// counts has, for a choice of tags, their number in each pane.
	counts map[string][]string
}

func newSwitches(v *view) *switches {
	s := &switches{buttons: map[string]ui.Element{}, explanation: ui.El("p.muted")}
	group := func(name string, choices []string, with func(options, string) options) ui.Element {
		buttons := ui.El("div.segments")
		for _, choice := range choices {
			s.buttons[choice] = ui.Button("#"+name+"-"+choice, func() { v.choose(with(v.options, choice)) },
				ui.Say("residual.choice."+choice), ui.El("span.count"))
			ui.Add(buttons, s.buttons[choice])
		}
		return ui.El("div.toolbar", ui.Attr("role", "group"), ui.Attr("aria-labelledby", name+"-label"),
			ui.El("span#"+name+"-label.muted", ui.Say("residual.switch."+name)), buttons)
	}
	s.versus = ui.Checkbox(ui.Say("residual.switch.versus"), false, func(on bool) {
		chosen := v.options
		chosen.versus = on
		v.choose(chosen)
	})
	s.element = ui.El("div.switches",
		group("tags", tagChoices, options.withTags), group("as", languageChoices, options.withLanguage), s.versus, s.explanation)
	return s
}

func (s *switches) show(chosen options, canCompare bool) {
	s.counts = map[string][]string{}
	for choice, button := range s.buttons {
		ui.Add(button, ui.Attr("aria-pressed", choice == chosen.tags || choice == chosen.language))
		ui.Fill(button.QuerySelector(".count"))
	}
	ui.Add(s.element, ui.Flag("hidden", false))
	ui.Add(s.versus, ui.Flag("hidden", !canCompare))
	s.versus.QuerySelector("input").Underlying().Set("checked", chosen.versus)
	ui.Fill(s.explanation, ui.Flag("hidden", chosen.tags == "none"))
	if chosen.tags != "none" {
		ui.Add(s.explanation, ui.Say("residual.tags."+chosen.tags))
	}
}

// count shows how many tags a choice gives on one side. The left side is counted first.
func (s *switches) count(tags string, side, count int) {
	if len(s.counts[tags]) < side {
		s.counts[tags] = []string{"–"}
	}
	s.counts[tags] = append(s.counts[tags], message.Count(count).In(ui.Language))
	ui.Fill(s.buttons[tags].QuerySelector(".count"), strings.Join(s.counts[tags], " / "))
}
