//go:build js && wasm

package app

import (
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/host"
)

// scriptAPI is what window.rung needs. It has a worker of its own, and so never disturbs the user's run.
func (a *App) scriptAPI() map[string]any {
	scripts := a.Worker("script")
	scripts.KeepSession = true
	return map[string]any{
		"call": host.Func(func(args []js.Value) {
			request, done := args[0], args[1]
			scripts.QueueJSON(request, func(response string) { done.Invoke(response) })
		}),
		"stop": host.Func(func([]js.Value) { scripts.Stop() }),
	}
}
