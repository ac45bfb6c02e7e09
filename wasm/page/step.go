//go:build js && wasm

package page

import (
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/views/step"
)

func init() { views["step"] = app.Plugin{New: step.New} }
