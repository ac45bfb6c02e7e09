//go:build js && wasm

// Package host is what the page's start-up script, site/src/start.ts, hands to Go.
package host

import (
	"errors"
	"syscall/js"
)

// Get returns one field of the script's rungHost.
func Get(name string) js.Value { return js.Global().Get("rungHost").Get(name) }

// Try turns an exception that JavaScript throws during action into an error.
func Try(action func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	action()
	return nil
}

// OnPanic hears of a panic in a callback, which would otherwise end the page's Go.
var OnPanic = func(cause any) { panic(cause) }

// Func makes a callback for JavaScript. It lives until it is released.
func Func(action func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		defer func() {
			if cause := recover(); cause != nil {
				OnPanic(cause)
			}
		}()
		action(args)
		return nil
	})
}

// Await calls done when the promise has settled.
func Await(promise js.Value, done func(js.Value, error)) {
	var fulfilled, rejected js.Func
	settle := func(value js.Value, err error) {
		fulfilled.Release()
		rejected.Release()
		done(value, err)
	}
	fulfilled = Func(func(args []js.Value) { settle(args[0], nil) })
	rejected = Func(func(args []js.Value) {
		settle(js.Undefined(), errors.New(describe(args[0])))
	})
	promise.Call("then", fulfilled, rejected)
}

// describe leaves out the English name of an exception's class.
func describe(thrown js.Value) string {
	if thrown.InstanceOf(js.Global().Get("Error")) {
		thrown = thrown.Get("message")
	}
	return js.Global().Call("String", thrown).String()
}

// ReadFile reads a text file of the course, by its path from site/. It works offline and in rung.html.
func ReadFile(path string, done func(text string, err error)) {
	Await(Get("readFile").Invoke(path), func(text js.Value, err error) {
		if err != nil {
			done("", err)
			return
		}
		done(text.String(), nil)
	})
}
