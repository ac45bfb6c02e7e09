//go:build js && wasm

package ui

import (
	"errors"
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/host"
)

// FetchText reads a text file of this origin, in any encoding that ReadFiles accepts.
// The browser refuses a redirect to another origin. A file that was read once can be read offline.
func FetchText(address string, done func(text string, err error)) {
	host.Await(host.Get("fetchAndKeep").Invoke(address), func(buffer js.Value, err error) {
		switch {
		case err != nil:
			done("", err)
		case buffer.Get("byteLength").Float() > maxFileMiB<<20:
			done("", errors.New(Text("page.file.too-large", address, maxFileMiB)))
		default:
			done(decode(bytesOf(buffer)))
		}
	})
}
