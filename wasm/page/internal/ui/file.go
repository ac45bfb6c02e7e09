//go:build js && wasm

package ui

import (
	"errors"
	"path"
	"strings"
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

// SafeName makes words fit to be a file's name.
func SafeName(words string) string {
	return strings.Join(strings.FieldsFunc(words, func(r rune) bool { return r < ' ' || strings.ContainsRune(` /\:*?"<>|`, r) }), "-")
}

// File is a file that the user has chosen or dropped.
type File struct{ file js.Value }

// Files lists those of a FileList.
func Files(list js.Value) (files []File) {
	for i := range list.Length() {
		files = append(files, File{list.Index(i)})
	}
	return files
}

// Name has no folder.
func (f File) Name() string { return f.file.Get("name").String() }

// Extension is in lower case, with its dot.
func (f File) Extension() string { return strings.ToLower(path.Ext(f.Name())) }

// Size counts bytes.
func (f File) Size() int64 { return int64(f.file.Get("size").Float()) }

// Read gives the bytes as they are.
func (f File) Read(done func(raw string, err error)) {
	host.Await(f.file.Call("arrayBuffer"), func(buffer js.Value, err error) {
		if err != nil {
			done("", errors.New(Text("page.file.no-access")))
		} else {
			done(bytesOf(buffer), nil)
		}
	})
}

// ChooseFiles asks the user for files with the given extensions (".md,.txt"), or with "" for any.
func ChooseFiles(accept string, done func([]File)) {
	input := El("input", Attr("type", "file"), Attr("accept", accept), Flag("multiple", true))
	Add(input, On("change", func(Event) { done(Files(input.Underlying().Get("files"))) }))
	input.Click()
}

const maxFileMiB = 32

// ReadFiles reads each text file, and tells the user of any that it cannot.
func ReadFiles(files []File, done func(name, text string)) {
	for _, file := range files {
		if file.Size() > maxFileMiB<<20 {
			Notice("file", Say("page.file.too-large", file.Name(), maxFileMiB))
			continue
		}
		file.Read(func(text string, err error) {
			if err == nil {
				text, err = decode(text)
			}
			if err != nil {
				Notice("file", Say("page.file.unreadable", file.Name(), err))
			} else {
				done(file.Name(), text)
			}
		})
	}
}

func bytesOf(buffer js.Value) string {
	array := js.Global().Get("Uint8Array").New(buffer)
	raw := make([]byte, array.Length())
	js.CopyBytesToGo(raw, array)
	return string(raw)
}

// decode reads a file as the command line does. Text in another encoding is refused, as the editor could only garble it.
func decode(raw string) (string, error) {
	text := plaintext.Decode(raw)
	if line, problem := plaintext.Check(text); line > 0 {
		return "", errors.New(Text("page.file.encoding", line, problem, message.New("syntax.encoding.hint")))
	}
	return text, nil
}
