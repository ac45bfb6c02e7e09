//go:build js && wasm

package ui

import (
	"errors"
	"strconv"
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/host"
)

// FetchText reads a text file of this origin, in any encoding that ReadFiles accepts.
// The browser refuses a redirect to another origin.
func FetchText(address string, done func(text string, err error)) {
	options := map[string]any{"mode": "same-origin", "cache": "no-cache"}
	host.Await(js.Global().Call("fetch", address, options), func(response js.Value, err error) {
		if err == nil && !response.Get("ok").Bool() {
			err = errors.New("HTTP " + strconv.Itoa(response.Get("status").Int()))
		}
		if err != nil {
			done("", err)
			return
		}
		host.Await(response.Call("arrayBuffer"), func(buffer js.Value, err error) {
			switch {
			case err != nil:
				done("", err)
			case buffer.Get("byteLength").Float() > maxFileMiB<<20:
				done("", errors.New(Text("page.file.too-large", address, maxFileMiB)))
			default:
				done(decode(buffer))
			}
		})
	})
}
