//go:build js && wasm

package ui

import (
	"strings"
	"syscall/js"
	"time"
	"unicode/utf8"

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
				Notice("file", Say("page.file.unreadable", name, err))
			} else if text := decode(buffer); strings.ContainsRune(text, 0) {
				Notice("file", Say("page.file.not-text", name))
			} else {
				done(name, text)
			}
		})
	}
}

// decode reads UTF-8, UTF-16 with its mark, and otherwise Latin-1, as old editors save it.
func decode(buffer js.Value) string {
	array := js.Global().Get("Uint8Array").New(buffer)
	raw := make([]byte, array.Length())
	js.CopyBytesToGo(raw, array)
	encoding := "utf-8"
	switch mark := string(raw[:min(len(raw), 3)]); {
	case strings.HasPrefix(mark, "\xff\xfe"):
		encoding = "utf-16le"
	case strings.HasPrefix(mark, "\xfe\xff"):
		encoding = "utf-16be"
	case mark != "\ufeff" && !utf8.Valid(raw):
		encoding = "latin1"
	}
	return js.Global().Get("TextDecoder").New(encoding).Call("decode", array).String()
}
