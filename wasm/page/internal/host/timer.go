//go:build js && wasm

package host

import (
	"syscall/js"
	"time"
)

// Timer does one thing after a delay, on the browser's clock.
type Timer struct {
	fire js.Func
	id   js.Value
}

// NewTimer returns a timer that is not started.
func NewTimer(action func()) *Timer {
	t := &Timer{}
	t.fire = Func(func([]js.Value) {
		t.id = js.Undefined()
		action()
	})
	return t
}

// Start sets the timer, or puts it off if it is set.
func (t *Timer) Start(delay time.Duration) {
	t.Stop()
	t.id = js.Global().Call("setTimeout", t.fire, delay.Milliseconds())
}

// Stop unsets the timer.
func (t *Timer) Stop() {
	if t.Pending() {
		js.Global().Call("clearTimeout", t.id)
		t.id = js.Undefined()
	}
}

// Pending reports whether the timer is set.
func (t *Timer) Pending() bool { return !t.id.IsUndefined() }
