//go:build js && wasm

// Command wasm is the one WebAssembly binary of Rung's site. In a window it is
// the page, and in a Web Worker the engine, so the browser compiles it only once.
package main

import (
	"syscall/js"

	"github.com/rung/rung/wasm/engine"
	"github.com/rung/rung/wasm/page"
)

func main() {
	if js.Global().Get("document").IsUndefined() {
		engine.Serve()
	} else {
		page.Start()
	}
	select {}
}
