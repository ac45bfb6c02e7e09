//go:build js && wasm

package page

import (
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/views/specialize"
)

func init() { views["specialize"] = app.Plugin{New: specialize.New} }
