//go:build js && wasm

package editor

import (
	"syscall/js"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Assistant knows the names of an editor's text.
type Assistant struct {
	// Ask must answer each question, with nil if it cannot.
	Ask func(line, column int, done func(*wire.Names))
	// OpenLibrary shows the definition of a name that is not in the text.
	OpenLibrary func(wire.Name)
}

// Assist turns on completion, help on a name, and the jump to its definition.
func (e Editor) Assist(assistant Assistant) {
	jump := func(name wire.Name) {
		if name.File != "" {
			assistant.OpenLibrary(name)
		} else {
			e.GoTo(name.Place)
		}
	}
	// answer makes a function of a line, a column and a callback, as site/src/assist.ts calls it.
	answer := func(reply func(wire.Names) any) js.Func {
		return host.Func(func(args []js.Value) {
			assistant.Ask(args[0].Int(), args[1].Int(), func(names *wire.Names) {
				if names == nil {
					args[2].Invoke(nil)
				} else {
					args[2].Invoke(reply(*names))
				}
			})
		})
	}
	e.js.Call("assist", map[string]any{
		"complete": answer(completions),
		"describe": answer(func(names wire.Names) any { return description(names, jump) }),
		"jump": host.Func(func(args []js.Value) {
			assistant.Ask(args[0].Int(), args[1].Int(), func(names *wire.Names) {
				if names != nil && names.Meaning != nil {
					jump(*names.Meaning)
				}
			})
		}),
	})
}

func completions(names wire.Names) any {
	options := make([]any, len(names.Completions))
	for i, name := range names.Completions {
		// Of two names that match equally well, the nearer comes first.
		options[i] = map[string]any{"label": name.Name, "detail": name.Parameters, "help": name.Help, "boost": max(-i, -99)}
	}
	return map[string]any{"word": object(names.Word), "isWhole": names.IsWhole, "options": options}
}

func description(names wire.Names, jump func(wire.Name)) any {
	name := names.Meaning
	if name == nil || name.File == "" && name.Place == names.Word { // a definition speaks for itself
		return nil
	}
	where := ui.Say("editor.to-line", name.Place.Line)
	if name.File != "" {
		where = ui.Say("editor.to-library", name.File)
	}
	box := ui.El("div.name-help", ui.El("code", name.Definition))
	if name.Help != "" {
		ui.Add(box, " ", ui.El("p", ui.Prose(name.Help)))
	}
	ui.Add(box, " ", ui.Button(".place", func() { jump(*name) }, ui.Attr("aria-keyshortcuts", "F12"), where, " ", ui.El("kbd", "F12")))
	return map[string]any{"word": object(names.Word), "dom": box.Underlying()}
}

// phrases has the messages for CodeMirror's own English.
var phrases = map[string]string{
	"Find": "editor.find", "Replace": "editor.replacement", "next": "editor.next", "previous": "editor.previous",
	"match case": "editor.match-case", "regexp": "editor.regexp", "by word": "editor.by-word",
	"replace": "editor.replace", "replace all": "editor.replace-all", "close": "page.close",
	"current match": "editor.match", "on line": "editor.on-line",
	"replaced match on line $": "editor.replaced-one", "replaced $ matches": "editor.replaced-many",
	"Go to line": "editor.go-to-line", "go": "editor.go",
	"Completions": "editor.completions", "Selection deleted": "editor.selection-deleted",
}

// Translate puts the panels of this editor, and of those made later, into the language of the interface.
func (e Editor) Translate() {
	translated := map[string]any{}
	for english, id := range phrases {
		translated[english] = ui.Text(id)
	}
	e.js.Call("translate", translated)
}
