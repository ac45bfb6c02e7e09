//go:build js && wasm

package page

import (
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/views/derive"
)

func init() { views["derive"] = app.Plugin{New: derive.New} }
