//go:build js && wasm

package lessons

import (
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/course"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// card is one example or exercise on the page.
type card struct {
	*view
	lesson   opened
	task     wire.Task
	answer   course.Answer
	name     string
	onSolved func()
	editor   editor.Editor
	waiting  bool

	box, badge, question, controls, feedback, reason, solution, reset ui.Element
}

func (v *view) addCard(parent ui.Element, lesson opened, task wire.Task, number int, onSolved func()) *card {
	c := &card{
		view: v, lesson: lesson, task: task, answer: v.notebook.Answer(task), onSolved: onSolved,
		name:  ui.Text("course.kind."+string(task.Kind), number),
		badge: ui.El("span.badge"), question: ui.El("div.question"), controls: ui.El("div.controls"),
		feedback: ui.El("div.feedback", ui.Attr("role", "status")),
		reason:   ui.El("div.reason", ui.Flag("hidden", true)), solution: ui.El("div.solution"),
	}
	code := ui.El("div.code")
	c.box = ui.El("div.card.task", ui.Attr("role", "group"), ui.Attr("aria-label", c.name), ui.Attr("data-kind", task.Kind),
		ui.El("div.caption", c.name, c.conditions(), c.badge), c.question, code, c.controls, c.feedback, c.reason, c.solution)
	ui.Add(parent, c.box)
	for _, part := range []ui.Element{c.controls, c.feedback, c.solution} {
		ui.Add(part, ui.Attr("lang", ui.Language)) // a teacher's prose may be in another
	}
	c.addEditor(code)
	c.addControls()
	c.showSolved()
	return c
}

// conditions names the command and the semantics, where they are one and no secret.
func (c *card) conditions() ui.Element {
	words := ui.El("span.conditions")
	if c.task.Command != "run" {
		ui.Add(words, ui.El("code", c.task.Command))
	}
	if len(c.task.Semantics) <= 3 && c.task.Kind != wire.TaskIdentify {
		for _, semantics := range c.task.Semantics {
			ui.Add(words, ui.El("code", semantics))
		}
	}
	return words
}

func (c *card) addEditor(parent ui.Element) {
	c.editor = editor.New(parent, editor.Options{
		Text: c.answer.Program, Label: c.name, ReadOnly: c.task.Kind == wire.TaskPredict, Compact: c.task.Kind != wire.TaskImplement,
	})
	c.reset = ui.Button(".quiet", func() {
		c.editor.Replace(c.task.Program) // which can be undone
		c.editor.Insert("")
	}, ui.Flag("hidden", c.answer.Program == c.task.Program), ui.Say("course.reset"))
	c.editor.OnChange(func() {
		c.answer.Program = c.editor.Text()
		c.edited()
		ui.Add(c.reset, ui.Flag("hidden", c.answer.Program == c.task.Program))
	})
}

func (c *card) edited() {
	c.notebook.Write(c.task, c.answer)
	ui.Add(c.feedback, ui.Flag("data-outdated", true))
}

// isStale reports whether an import or another tab has changed what the card shows.
func (c *card) isStale() bool {
	return c.answer != c.notebook.Answer(c.task) || c.notebook.Solved(c.task) != c.box.HasAttribute("data-solved")
}

func (c *card) showSolved() {
	if c.notebook.Solved(c.task) {
		ui.Fill(c.badge, ui.Say("course.solved"))
		ui.Add(c.box, ui.Flag("data-solved", true))
	}
}

// ask sends an attempt to the engine, unless the last one is still there.
func (c *card) ask(attempt wire.Attempt, use func(*wire.Verdict)) {
	if c.waiting {
		return
	}
	c.waiting, attempt.Task = true, c.task.ID
	busy := ui.NewBusy(c.worker.Stop).Element
	ui.Add(c.controls, busy)
	request := interp.Request{Command: "lesson", Source: c.lesson.text, Attempt: &attempt}
	c.worker.Queue(request, worker.Handlers{Done: func(response interp.Response) {
		c.waiting = false
		busy.Remove()
		ui.Fill(c.feedback, ui.Flag("data-outdated", false))
		if response.Error != nil {
			ui.Add(c.feedback, ui.El("p.problem", ui.Prose(response.Error.Message)))
		} else {
			use(response.Lesson.Verdict)
		}
	}})
}

func (c *card) showVerdict(verdict *wire.Verdict) {
	if verdict.Judged {
		word := ui.Say("course.wrong")
		if verdict.Right {
			word = ui.Say("course.right")
			c.notebook.Solve(c.task)
			c.showSolved()
			c.onSolved()
		}
		ui.Add(c.feedback, ui.El("p.verdict", ui.Attr("data-right", verdict.Right), ui.El("strong", word), " ", verdict.Reason))
		ui.Add(c.reason, ui.Flag("hidden", false))
		c.offerSolution()
	}
	ui.Add(c.feedback, c.runs(verdict.Runs))
}

// offerSolution puts the model answer one click away. It never replaces the student's own.
func (c *card) offerSolution() {
	if c.task.Solution == nil || c.solution.TextContent() != "" {
		return
	}
	model := c.task.Solution
	details := ui.El("details", ui.El("summary", ui.Say("course.solution")))
	if model.Output != "" {
		ui.Add(details, labelled("course.prints", ui.El("pre", model.Output)))
	}
	if model.Answer != "" {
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
			p := program.Program{Text: c.answer.Program}.Under(c.task.Semantics[0])
			params := link.Params{
				"code": p.Text, "lang": p.Lang, "scope": p.Scope, "strategy": p.Strategy, "title": c.lesson.Title, "view": view,
			}
			if view == "compare" {
				params["with"] = strings.Join(c.task.Semantics, ",")
			}
			visit(href(params))
		}, ui.Say(label))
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
