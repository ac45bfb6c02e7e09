//go:build js && wasm

// Package editor drives the CodeMirror editors of site/src/editor.ts.
package editor

import (
	"syscall/js"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Editor is an editor or a read-only listing of Rung text.
type Editor struct{ js js.Value }

// Options describe a new editor.
type Options struct {
	Text string
	// Label is what a screen reader calls it.
	Label    string
	ReadOnly bool
	// Compact leaves out the line numbers.
	Compact bool
}

// Main is the editor of the user's program.
func Main() Editor { return Editor{host.Get("editor")} }

// New adds an editor to parent. It is as tall as its text, unless CSS gives its .cm-editor a height.
func New(parent ui.Element, options Options) Editor {
	return Editor{host.Get("newEditor").Invoke(parent.Underlying(), map[string]any{
		"text": options.Text, "label": options.Label, "readOnly": options.ReadOnly, "compact": options.Compact,
	})}
}

// Destroy removes an editor that New made.
func (e Editor) Destroy() { e.js.Call("destroy") }

// Text has LF line ends.
func (e Editor) Text() string { return e.js.Call("text").String() }

// Load shows another text, and forgets the marks and the history. It is not a change.
func (e Editor) Load(text string) { e.js.Call("load", text) }

// Replace changes the whole text as the user might: it is a change, and can be undone.
func (e Editor) Replace(text string) { e.js.Call("replace", text) }

// Insert types text at the cursor, and takes the focus.
func (e Editor) Insert(text string) { e.js.Call("insert", text) }

// Edit changes the text as the user might, and takes the focus.
func (e Editor) Edit(edit wire.Edit) { e.js.Call("edit", object(edit.At), edit.Text) }

// Find opens the panel for search and replace.
func (e Editor) Find() { e.js.Call("find") }

// SetLabel changes what a screen reader calls the editor.
func (e Editor) SetLabel(label string) { e.js.Call("setLabel", label) }

// Mark gives these places a CSS class, and takes it from all others.
func (e Editor) Mark(class string, places ...wire.Place) {
	list := make([]any, len(places))
	for i, place := range places {
		list[i] = object(place)
	}
	e.js.Call("mark", class, list)
}

// Underline shows an error, which may be nil, and warnings, in place of the last ones.
func (e Editor) Underline(failure *interp.Error, warnings []interp.Error) {
	var list []any
	add := func(severity string, problem interp.Error) {
		if problem.Line > 0 {
			entry := object(problem.Place)
			entry["severity"], entry["message"] = severity, problem.Message+"\n"+problem.Hint
			if fix := problem.Arms; fix != nil {
				entry["fix"] = map[string]any{"name": ui.Text("editor.write-arms"), "at": object(fix.At), "text": fix.Text}
			}
			list = append(list, entry)
		}
	}
	if failure != nil {
		add("error", *failure)
	}
	for _, warning := range warnings {
		add("warning", warning)
	}
	e.js.Call("underline", list)
}

// Reveal scrolls the editor to a place. The focus and the cursor stay.
func (e Editor) Reveal(place wire.Place) { e.js.Call("reveal", object(place)) }

// ScrollToLine puts a line at the top of the editor.
func (e Editor) ScrollToLine(line int) { e.js.Call("scrollToLine", line) }

// GoTo puts the cursor at a place, and takes the focus.
func (e Editor) GoTo(place wire.Place) { e.js.Call("goTo", object(place)) }

// CursorLine counts from 1.
func (e Editor) CursorLine() int { return e.js.Call("cursorLine").Int() }

// OnChange sets what hears of each change.
func (e Editor) OnChange(listen func()) {
	e.js.Set("onChange", host.Func(func([]js.Value) { listen() }))
}

// OnRun sets what Ctrl-Enter does.
func (e Editor) OnRun(listen func()) {
	e.js.Set("onRun", host.Func(func([]js.Value) { listen() }))
}

// OnPoint sets what hears where the pointer or the cursor has moved. The line is 0 when the pointer leaves.
func (e Editor) OnPoint(listen func(line, column int)) {
	e.js.Set("onPoint", host.Func(func(args []js.Value) { listen(args[0].Int(), args[1].Int()) }))
}

func object(place wire.Place) map[string]any {
	return map[string]any{"line": place.Line, "column": place.Column, "endLine": place.EndLine, "endColumn": place.EndColumn}
}
