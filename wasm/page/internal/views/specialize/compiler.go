//go:build js && wasm

package specialize

import (
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// compiler takes the program for an interpreter. Beside it in the editor, the view's two panes list the
// compiler that is made from it and the program that this compiles. Under them are the steps that each takes.
type compiler struct {
	view  *view
	later *host.Timer
	// choice holds static, the menu that says how many arguments are static.
	choice, static           ui.Element
	card, known, input, runs ui.Element
}

func newCompiler(v *view) *compiler {
	c := &compiler{view: v, runs: ui.El("div#compiler-runs", ui.Attr("role", "status"))}
	c.later = host.NewTimer(func() { v.Show(v.options.params()) })
	choices := []ui.Choice{{Value: "0", Label: ui.Text("compiler.static.none")}, {Value: "1", Label: ui.Text("compiler.static.one")}}
	for count := 2; count <= mostStatic; count++ {
		choices = append(choices, ui.Choice{Value: strconv.Itoa(count), Label: ui.Text("compiler.static.several", count)})
	}
	c.static = ui.Select("#static", choices, "0", func(count string) {
		chosen := v.options
		chosen.static = readStatic(count)
		v.choose(chosen)
	})
	c.choice = ui.El("div#compiler-choice.toolbar", ui.Flag("hidden", true), ui.El("label", ui.Attr("for", "static"), ui.Say("compiler.make")), c.static)
	c.known, c.input = c.textBox("known", &v.options.known), c.textBox("compiled-input", &v.options.arguments)
	c.card = ui.El("div#compiler.card", ui.El("div.compiler-inputs",
		ui.El("label", ui.Attr("for", "known"), ui.Say("compiler.known")), c.known,
		ui.El("label", ui.Attr("for", "compiled-input"), ui.Say("compiler.input")), c.input), c.runs)
	return c
}

// textBox keeps an option as it is typed.
func (c *compiler) textBox(id string, option *string) ui.Element {
	return derived.CodeInput("#"+id, func(text string) {
		*option = text
		c.view.app.SetParams(c.view.options.params())
		c.later.Start(derived.TypingPause)
	})
}

// offer shows the menu if a compiler can be made from the program.
func (c *compiler) offer() {
	ui.SetValue(c.static, "0")
	request := c.view.request("annotate")
	request.Static = 1
	c.view.requests.Add(request, func(response interp.Response) { ui.Add(c.choice, ui.Flag("hidden", response.Error != nil)) })
}

func (c *compiler) show() {
	v := c.view
	v.showBody("compiler", message.New("compiler.about"))
	ui.Add(v.switches.element, ui.Flag("hidden", true))
	ui.Add(c.choice, ui.Flag("hidden", false))
	derived.ShowText(c.static, strconv.Itoa(v.options.static))
	derived.ShowText(c.known, v.options.known)
	derived.ShowText(c.input, v.options.arguments)
	request := v.request("annotate")
	request.Static, request.Detail = v.options.static, true
	v.requests.Add(request, c.showCompiler)
}

func (c *compiler) showCompiler(response interp.Response) {
	v, title := c.view, message.New("compiler.compiler")
	if response.Error == nil {
		v.annotation = *response.Staging
	}
	v.app.Editor.Mark(markDynamic, dynamicPlaces(v.annotation.Stages)...)
	ui.Add(v.reasons, ui.Flag("hidden", true))
	if ui.Add(c.card, ui.Flag("hidden", response.Error != nil)); response.Error != nil {
		v.left.ShowInstead(title, v.app.Problem(response.Error))
		ui.Add(v.right.Card, ui.Flag("hidden", true))
		return
	}
	v.listTwoLevel(title, response)
	c.compile(*response.Program)
}

func (c *compiler) compile(text string) {
	v, title := c.view, message.New("compiler.compiled")
	request := v.request("stage")
	// The first line names the rung on which all three run, so that their steps are of one kind.
	line, _, _ := strings.Cut(text, "\n")
	request.Source, request.From, request.Lang = text, "", strings.TrimPrefix(line, "#lang ")
	if request.Arguments, request.Detail = v.options.known, true; strings.TrimSpace(request.Arguments) == "" {
		v.right.ShowInstead(title, ui.El("p.muted", ui.Say("compiler.waiting")))
		ui.Fill(c.runs)
		return
	}
	v.requests.Add(request, func(compiled interp.Response) {
		if compiled.Error != nil {
			advice := ui.El("p.muted", ui.Say("compiler.failed", v.options.static))
			if derived.ErrorKind(compiled) == "limit" {
				advice = ui.El("p", v.app.LimitsButton())
			}
			v.right.ShowInstead(title, derived.Failure(compiled.Error), advice)
			ui.Fill(c.runs)
			return
		}
		v.right.show(title, code{text: *compiled.Program}, throughCompiler(compiled.Staging.Origins, v.annotation.Origins))
		c.compare(request.Lang, *compiled.Program, compiled.Staging.Steps)
	})
}

// throughCompiler links compiled code, whose origins are in the compiler, to the interpreter.
func throughCompiler(ofCode, ofCompiler []wire.Origin) (origins []wire.Origin) {
	sources := map[wire.Place]wire.Place{}
	for _, origin := range ofCompiler {
		sources[origin.Code] = origin.Source
	}
	for _, origin := range ofCode {
		if source, found := sources[origin.Source]; found {
			origins = append(origins, wire.Origin{Code: origin.Code, Source: source})
		}
	}
	return origins
}

func (c *compiler) compare(lang, compiled string, compilerSteps int64) {
	v := c.view
	request := v.request("run")
	request.Lang, request.Arguments = lang, v.options.known+"\n  "+v.options.arguments
	v.requests.Add(request, func(interpreted interp.Response) {
		request.Source, request.From, request.Arguments = compiled, "", v.options.arguments
		v.requests.Add(request, func(run interp.Response) {
			ui.Fill(c.runs, derived.Outcome(message.New("compiler.interpreter"), interpreted),
				ui.El("div.outcome", ui.El("p.caption", ui.Say("compiler.compiler"), " · ", ui.El("span.steps", ui.Steps(compilerSteps))),
					ui.El("p.muted", ui.Say("compiler.once"))),
				derived.Outcome(message.New("compiler.compiled"), run), ui.El("p.verdict", compiledVerdict(interpreted, run)))
			if derived.ErrorKind(interpreted) == "limit" || derived.ErrorKind(run) == "limit" {
				ui.Add(c.runs, ui.El("p.verdict", v.app.LimitsButton()))
			}
		})
	})
}

func compiledVerdict(interpreted, compiled interp.Response) message.Message {
	if derived.ErrorKind(interpreted) == "syntax" { // in the input, so neither has run
		return message.New("compiler.bad-input")
	}
	return derived.Verdict(interpreted, compiled)
}
