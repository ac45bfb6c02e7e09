//go:build js && wasm

package ui

// Dialog opens a modal dialog, in place of any that is open.
func Dialog(title any, content ...any) {
	CloseDialog()
	body := El("div.dialog-body", El("div.toolbar",
		El("h2#dialog-title", title),
		Button(".quiet", CloseDialog, Say("page.close"))))
	Add(body, content...)
	dialog := El("dialog#dialog", Attr("aria-labelledby", "dialog-title"), body)
	Add(dialog,
		On("close", func(Event) { dialog.Remove() }),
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
		dialog.Remove()
	}
}

// Notice tells the user something in a bar that stays until it is closed. It replaces the last one on its topic.
func Notice(topic string, text any, actions ...Element) {
	Dismiss(topic)
	closer := Button(".quiet", func() { Dismiss(topic) }, Say("page.close"))
	Add(ByID("notices"), El("div#notice-"+topic+".notice", El("span", text), actions, closer))
}

// Dismiss removes the notice on a topic.
func Dismiss(topic string) {
	if notice := ByID("notice-" + topic); notice != nil {
		notice.Remove()
	}
}
