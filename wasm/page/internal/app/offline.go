//go:build js && wasm

package app

import (
	"syscall/js"
	"time"

	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const (
	singleFile = "rung.html"
	// The offline copy waits, so that it takes no bandwidth from the first result.
	offlineDelay = time.Second
)

// keepOffline installs the service worker, and tells the user when it has fetched a new release.
func (a *App) keepOffline() {
	var workers js.Value
	// There are no service workers on a site without HTTPS, and asking for them throws in a sandboxed frame.
	_ = host.Try(func() {
		workers = js.Global().Get("Reflect").Call("get", js.Global().Get("navigator"), "serviceWorker")
	})
	if !workers.Truthy() || host.Get("singleFile").Bool() || a.embed {
		return
	}
	installed := workers.Get("controller").Truthy()
	ui.Listen(workers, "controllerchange", func(ui.Event) {
		if installed {
			reload := func() { js.Global().Get("location").Call("reload") }
			ui.Notice("update", ui.Say("page.update"), ui.Button("", reload, ui.Say("page.reload")))
		}
		installed = true
	})
	host.NewTimer(func() {
		// Where storage is forbidden this fails, and the page works online as before.
		host.Await(workers.Call("register", "service-worker.js"), func(js.Value, error) {})
	}).Start(offlineDelay)
}

// downloadSingleFile fetches the file itself: a browser's own download passes the service worker by, and so fails offline.
func downloadSingleFile(event ui.Event) {
	event.PreventDefault()
	ui.CloseDialog()
	host.Await(js.Global().Call("fetch", singleFile), func(response js.Value, err error) {
		if err != nil || !response.Get("ok").Bool() {
			ui.Notice("file", ui.Say("page.download.failed"))
			return
		}
		host.Await(response.Call("blob"), func(blob js.Value, err error) {
			if err != nil {
				ui.Notice("file", ui.Say("page.download.failed"))
				return
			}
			ui.DownloadBlob(singleFile, blob)
		})
	})
}
