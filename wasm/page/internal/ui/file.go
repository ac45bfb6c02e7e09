//go:build js && wasm

package ui

import (
	"errors"
	"syscall/js"
	"time"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/plaintext"
	"github.com/rung/rung/wasm/page/internal/host"
)

// Download saves text as a file.
func Download(name, mediaType, text string) {
	DownloadBlob(name, js.Global().Get("Blob").New([]any{text}, map[string]any{"type": mediaType}))
}

// DownloadBlob saves a Blob as a file.
func DownloadBlob(name string, blob js.Value) {
	urls := js.Global().Get("URL")
	url := urls.Call("createObjectURL", blob)
	El("a", Attr("href", url.String()), Attr("download", name)).Click()
	host.NewTimer(func() { urls.Call("revokeObjectURL", url) }).Start(time.Minute)
}

// Copy puts text on the clipboard, and says in status whether the browser allowed it.
func Copy(text string, status Element) {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if clipboard.IsUndefined() {
		Fill(status, Say("page.not-copied"))
		return
	}
	host.Await(clipboard.Call("writeText", text), func(_ js.Value, err error) {
		if err != nil {
			Fill(status, Say("page.not-copied"))
		} else {
			Fill(status, Say("page.copied"))
		}
	})
}

// ChooseFiles asks the user for files with the given extensions (".md,.txt"), and reads each.
func ChooseFiles(accept string, done func(name, text string)) {
	input := El("input", Attr("type", "file"), Attr("accept", accept), Flag("multiple", true))
	Add(input, On("change", func(Event) { ReadFiles(input.Underlying().Get("files"), done) }))
	input.Click()
}

const maxFileMiB = 32

// ReadFiles reads each text file of a FileList, and tells the user of any that it cannot.
func ReadFiles(list js.Value, done func(name, text string)) {
	for i := range list.Length() {
		file := list.Index(i)
		name := file.Get("name").String()
		if file.Get("size").Float() > maxFileMiB<<20 {
			Notice("file", Say("page.file.too-large", name, maxFileMiB))
			continue
		}
		host.Await(file.Call("arrayBuffer"), func(buffer js.Value, err error) {
			if err != nil {
				Notice("file", Say("page.file.unreadable", name, message.New("page.file.no-access")))
			} else if text, err := decode(buffer); err != nil {
				Notice("file", Say("page.file.unreadable", name, err))
			} else {
				done(name, text)
			}
		})
	}
}

// decode reads a file as the command line does. Text in another encoding is refused, as the editor could only garble it.
func decode(buffer js.Value) (string, error) {
	array := js.Global().Get("Uint8Array").New(buffer)
	raw := make([]byte, array.Length())
	js.CopyBytesToGo(raw, array)
	text := plaintext.Decode(string(raw))
	if line, problem := plaintext.Check(text); line > 0 {
		return "", errors.New(Text("page.file.encoding", line, problem, message.New("syntax.encoding.hint")))
	}
	return text, nil
}
