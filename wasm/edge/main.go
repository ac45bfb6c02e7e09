//go:build js && wasm

// Command edge is Rung's API as a Cloudflare worker. Each request gets an instance of its own.
package main

import (
	"runtime/debug"

	"github.com/syumai/workers"

	"github.com/rung/rung/wasm/edge/api"
)

// instance.mjs bounds the memory, so garbage must not pile up.
// Go's own memory limit would not do: a request that needs more would spend all its time collecting.
const garbagePercent = 50

func main() {
	debug.SetGCPercent(garbagePercent)
	workers.Serve(api.Handler(api.Allowed))
}
