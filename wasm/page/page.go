//go:build js && wasm

// Package page is Rung's page: a frame, in internal/app, and the views in it.
package page

import (
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/views/compare"
	"github.com/rung/rung/wasm/page/internal/views/desugar"
	"github.com/rung/rung/wasm/page/internal/views/run"
)

// views has each view under its name in links. A file of this package may add one in its init.
var views = map[string]app.Plugin{
	"run":     {New: run.New},
	"compare": {New: compare.New},
	"desugar": {New: desugar.New},
}

// Start takes over the page from its start-up script.
func Start() { app.Start(views) }
