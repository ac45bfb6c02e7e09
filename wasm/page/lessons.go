//go:build js && wasm

package page

import (
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/views/lessons"
)

func init() {
	views[lessons.Name] = app.Plugin{New: lessons.New, Extension: ".md", OpenFile: lessons.OpenFile}
}
