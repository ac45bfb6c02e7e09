//go:build js && wasm

package ui

// Dialog opens a modal dialog, in place of any that is open.
func Dialog(title any, content ...any) {
	CloseDialog()
	body := El("div.dialog-body", El("div.toolbar",
		El("h2#dialog-title", title),
		Button(".quiet", CloseDialog, Say("page.close"))),
		El("div#dialog-notices", Attr("role", "status")))
	Add(body, content...)
	dialog := El("dialog#dialog", Attr("aria-labelledby", "dialog-title"), body)
	Add(dialog,
		On("close", func(Event) { removeDialog(dialog) }),
		On("mousedown", func(event Event) {
			if onBackdrop := event.Target().Underlying().Equal(dialog.Underlying()); onBackdrop {
				CloseDialog()
			}
		}))
	Add(Wrap(Document().Get("body")), dialog)
	dialog.Underlying().Call("showModal")
}

// CloseDialog closes the open dialog, if any, and gives the focus back to what opened it.
func CloseDialog() {
	if dialog := ByID("dialog"); dialog != nil {
		dialog.Underlying().Call("close")
		removeDialog(dialog)
	}
}

// removeDialog hands the dialog's notices to the page.
func removeDialog(dialog Element) {
	Add(ByID("notices"), dialog.QuerySelectorAll(".notice"))
	dialog.Remove()
}

// Notice tells the user something in a bar that stays until it is closed. It replaces the last one on its topic.
func Notice(topic string, text any, actions ...Element) {
	Dismiss(topic)
	closer := Button(".quiet", func() { Dismiss(topic) }, Say("page.close"))
	notice := El("div#notice-"+topic+".notice", El("span", text), actions, closer)
	if inDialog := ByID("dialog-notices"); inDialog != nil { // the page's own bar is behind the dialog
		Add(inDialog, notice)
		notice.Underlying().Call("scrollIntoView", map[string]any{"block": "nearest"})
	} else {
		Add(ByID("notices"), notice)
	}
}

// Dismiss removes the notice on a topic.
func Dismiss(topic string) {
	if notice := ByID("notice-" + topic); notice != nil {
		notice.Remove()
	}
}
