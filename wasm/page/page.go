//go:build js && wasm

// Package page is Rung's page: a frame, in internal/app, and the views in it.
package page

import (
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/views/compare"
	"github.com/rung/rung/wasm/page/internal/views/derive"
	"github.com/rung/rung/wasm/page/internal/views/judge"
	"github.com/rung/rung/wasm/page/internal/views/lessons"
	"github.com/rung/rung/wasm/page/internal/views/run"
	"github.com/rung/rung/wasm/page/internal/views/specialize"
	"github.com/rung/rung/wasm/page/internal/views/step"
	"github.com/rung/rung/wasm/page/internal/views/transform"
)

// views lists the views in the order of their tabs.
var views = []app.Plugin{
	{Name: "run", New: run.New},
	{Name: "step", New: step.New},
	{Name: "derive", New: derive.New},
	{Name: "compare", New: compare.New},
	{Name: "transform", Formerly: "desugar", New: transform.New},
	{Name: "specialize", New: specialize.New},
	{Name: judge.Name, New: judge.New},
	{Name: lessons.Name, New: lessons.New, TakeFiles: lessons.TakeFiles, Extensions: lessons.Extensions},
}

// Start takes over the page from its start-up script.
func Start() { app.Start(views) }
