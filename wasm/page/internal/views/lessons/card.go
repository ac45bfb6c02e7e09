//go:build js && wasm

package lessons

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/course"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// card is one example or exercise on the page. The notebook holds its answer, since other tabs write there too.
type card struct {
	*view
	task    wire.Task
	name    string
	editor  editor.Editor
	waiting bool
	// followers each bring one control up to date with the notebook.
	followers []func(course.Answer)

	box, badge, question, controls, feedback, reason, solution, reset ui.Element
	// lab has the buttons that would give a prediction away, until the first try.
	lab ui.Element
}

func (v *view) addCard(parent ui.Element, task wire.Task, number int) *card {
	c := &card{
		view: v, task: task, name: ui.Text("course.kind."+string(task.Kind), number),
		badge: ui.El("span.badge"), question: ui.El("div.question"), controls: ui.El("div.controls"),
		feedback: ui.El("div.feedback", ui.Attr("role", "status")), lab: ui.El("span", ui.Flag("hidden", true)),
		reason: ui.El("div.reason", ui.Flag("hidden", true)), solution: ui.El("div.solution"),
	}
	code := ui.El("div.code")
	c.box = ui.El("div.card.task", ui.Attr("role", "group"), ui.Attr("aria-label", c.name), ui.Attr("data-kind", task.Kind),
		ui.On("keydown", c.submitOnShortcut),
		ui.El("div.caption", c.name, c.conditions(), c.badge), c.question, code, c.controls, c.feedback, c.reason, c.solution)
	ui.Add(parent, c.box)
	for _, part := range []ui.Element{c.controls, c.feedback, c.solution} {
		ui.Add(part, ui.Attr("lang", ui.Language)) // a teacher's prose may be in another
	}
	c.addEditor(code)
	c.addControls()
	c.refresh()
	return c
}

func (c *card) answer() course.Answer { return c.notebook.Answer(c.task) }

// isTested reports whether the answer is a long program, for which a teacher may have hidden tests.
func (c *card) isTested() bool {
	return c.task.Kind == wire.TaskImplement || c.task.Kind == wire.TaskInterpret
}

// submitOnShortcut makes Ctrl+Enter press the button that belongs to the control in focus.
func (c *card) submitOnShortcut(event ui.Event) {
	if event.Key() == "Enter" && (event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool()) && !event.DefaultPrevented() {
		event.PreventDefault()
		event.Target().Closest("form, .task").QuerySelector("button.primary").Click()
	}
}

// conditions names the command and the semantics, where they are one and no secret.
func (c *card) conditions() ui.Element {
	words := ui.El("span.conditions")
	if c.task.Command != "run" {
		ui.Add(words, ui.El("span", ui.El("code", c.task.Command)))
	}
	if len(c.task.Semantics) <= 3 && c.task.Kind != wire.TaskIdentify {
		for _, semantics := range c.task.Semantics {
			ui.Add(words, describe(semantics))
		}
	}
	return words
}

func (c *card) addEditor(parent ui.Element) {
	c.editor = editor.New(parent, editor.Options{
		Text: c.answer().Program, Label: c.name, ReadOnly: c.task.Kind == wire.TaskPredict, Compact: !c.isTested(),
	})
	c.reset = ui.Button(".quiet", func() {
		c.editor.Replace(c.task.Program) // which can be undone
		c.editor.Insert("")
	}, ui.Say("course.reset"))
	c.editor.OnChange(func() { c.change(func(answer *course.Answer) { answer.Program = c.editor.Text() }) })
	c.editor.OnRun(func() { c.controls.QuerySelector("button.primary").Click() })
	c.followers = append(c.followers, func(answer course.Answer) {
		if answer.Program != c.editor.Text() {
			c.editor.Load(answer.Program)
			c.outdate()
		}
	})
}

// change stores an edit of one control.
func (c *card) change(edit func(*course.Answer)) {
	c.notebook.Change(c.task, edit)
	c.outdate()
	c.refresh()
	c.showProgress()
}

func (c *card) outdate() { ui.Add(c.feedback, ui.Flag("data-outdated", true)) }

// refresh shows what the notebook has.
func (c *card) refresh() {
	answer := c.answer()
	for _, follow := range c.followers {
		follow(answer)
	}
	ui.Add(c.reset, ui.Flag("hidden", answer.Program == c.task.Program))
	switch done := c.notebook.Done(c.lesson.Lesson, c.task); {
	case !done:
		ui.Fill(c.badge)
	case c.lesson.Handout:
		ui.Fill(c.badge, ui.El("span.muted", ui.Say("course.answered")))
	default:
		ui.Fill(c.badge, ui.Say("course.solved"))
		ui.Add(c.box, ui.Flag("data-solved", true))
		c.reveal()
	}
}

// ask sends an attempt to the engine, unless the last one is still there.
func (c *card) ask(attempt wire.Attempt, use func(*wire.Verdict)) {
	if c.waiting {
		return
	}
	c.waiting = true
	busy := ui.NewBusy(c.worker.Stop).Element
	ui.Add(c.controls, busy)
	c.send(attempt, func(response interp.Response) {
		c.waiting = false
		busy.Remove()
		ui.Fill(c.feedback, ui.Flag("data-outdated", false))
		if response.Error != nil {
			ui.Add(c.feedback, ui.El("p.problem", ui.Prose(response.Error.Message)))
		} else {
			use(response.Lesson.Verdict)
		}
	})
}

func (c *card) send(attempt wire.Attempt, done func(interp.Response)) {
	attempt.Task = c.task.ID
	c.worker.Queue(interp.Request{Command: "lesson", Source: c.lesson.text, Attempt: &attempt}, worker.Handlers{Done: done})
}

func (c *card) showVerdict(verdict *wire.Verdict) {
	say := func(content ...any) { ui.Add(c.feedback, ui.El("p.verdict", append(content, verdict.Reason)...)) }
	switch {
	case verdict.Reason == nil:
	case !verdict.Judged || verdict.Right && c.lesson.Handout && c.isTested(): // the teacher has the last word
		say(ui.Flag("data-pending", true))
	case verdict.Right:
		say(ui.Attr("data-right", true), ui.El("strong", ui.Say("course.right")), " ")
	default:
		say(ui.Attr("data-right", false), ui.El("strong", ui.Say("course.wrong")), " ")
	}
	ui.Add(c.feedback, c.runs(verdict.Runs))
	for _, remark := range verdict.Remarks {
		ui.Add(c.feedback, ui.El("p.muted", remark))
	}
	if verdict.Judged && !c.lesson.Handout {
		c.reveal()
		if verdict.Right {
			c.notebook.Solve(c.task)
			c.view.refresh()
		}
	}
}

// reveal shows the reason, and puts the model answer one click away. That never replaces the student's own.
func (c *card) reveal() {
	if !c.reason.HasAttribute("hidden") || c.task.Solution == nil {
		return
	}
	ui.Add(c.reason, ui.Flag("hidden", false))
	ui.Add(c.lab, ui.Flag("hidden", false))
	model := c.task.Solution
	details := ui.El("details", ui.El("summary", ui.Say("course.solution")))
	if model.Output != "" {
		ui.Add(details, labelled("course.prints", ui.El("pre", model.Output)))
	}
	switch kind, isError := strings.CutPrefix(model.Answer, "error "); {
	case c.task.Kind == wire.TaskIdentify:
		ui.Add(details, labelled("course.answer", describe(model.Answer)))
	case isError:
		ui.Add(details, labelled("course.answer", app.KindName(kind)))
	case model.Answer != "":
		ui.Add(details, labelled("course.answer", ui.El("pre", model.Answer)))
	}
	if model.Program != "" {
		ui.Add(details, ui.El("pre.listing", ui.Attr("tabindex", 0), model.Program))
	}
	ui.Add(c.solution, details)
}

// labButtons open the program as a link would, so that no draft is touched.
func (c *card) labButtons() []ui.Element {
	open := func(label, view string) ui.Element {
		return ui.Button(".quiet", func() {
			p := program.Program{Text: c.answer().Program}.Under(cmp.Or(c.task.Host, c.task.Semantics[0]))
			params := link.Params{
				"code": p.Text, "lang": p.Lang, "scope": p.Scope, "strategy": p.Strategy, "title": c.lesson.Title, "view": view,
				"to": strings.Join(c.task.To, ","), "only": strings.Join(c.task.Only, ","),
			}
			if c.task.Static > 0 {
				params["static"] = strconv.Itoa(c.task.Static)
			}
			switch view {
			case "compare":
				params["with"] = strings.Join(c.task.Semantics, ",")
			case "judge":
				params["against"] = c.task.Semantics[0]
				if c.task.NoErrors {
					params["no-errors"] = "1"
				}
			}
			visit(href(params))
		}, ui.Say(label))
	}
	if c.task.Kind == wire.TaskInterpret {
		return []ui.Element{open("course.to-lab", "judge")}
	}
	view := interp.Commands().Find(c.task.Command).View
	if view == "" && len(c.task.Semantics) > 1 {
		view = "compare"
	}
	buttons := []ui.Element{open("course.to-lab", view)}
	if c.task.Command == "run" && !paperRungs[c.task.Semantics[0]] {
		buttons = append(buttons, open("course.step", "step"))
	}
	return buttons
}

// paperRungs have no Step view.
var paperRungs = map[string]bool{"staged": true, "twolevel": true, "letins": true}
