//go:build js && wasm

package host

import "syscall/js"

// Storage is one of the browser's stores, by its name: localStorage or sessionStorage.
// Where it is forbidden, it reads as empty and fails to write.
type Storage string

func (s Storage) use(action func(js.Value)) error {
	// Merely reading window.localStorage may throw, and Go catches only what a call throws.
	return Try(func() {
		area := js.Global().Get("Reflect").Call("get", js.Global(), string(s))
		action(js.Global().Call("Object", area)) // a null store becomes an empty object
	})
}

// call invokes a method through Reflect, so that a missing one is an exception too.
func call(area js.Value, method string, args ...any) js.Value {
	return js.Global().Get("Reflect").Call("apply", area.Get(method), area, args)
}

// Get returns "" for a key that is not there.
func (s Storage) Get(key string) (value string) {
	_ = s.use(func(area js.Value) {
		if item := call(area, "getItem", key); !item.IsNull() {
			value = item.String()
		}
	})
	return value
}

// Set stores a value. The empty one removes the key.
func (s Storage) Set(key, value string) error {
	return s.use(func(area js.Value) {
		if value == "" {
			call(area, "removeItem", key)
		} else {
			call(area, "setItem", key, value)
		}
	})
}

// Keys lists all keys, in no order.
func (s Storage) Keys() (keys []string) {
	_ = s.use(func(area js.Value) {
		list := js.Global().Get("Object").Call("keys", area)
		for i := range list.Length() {
			keys = append(keys, list.Index(i).String())
		}
	})
	return keys
}

// Persist asks the browser never to clear the site's storage by itself. It reports
// how things stand and then, as the browser may ask the user first, the answer.
func Persist(report func(granted bool)) {
	manager := js.Global().Get("navigator").Get("storage")
	if !manager.Truthy() { // there is none without HTTPS
		report(false)
		return
	}
	Await(manager.Call("persisted"), func(granted js.Value, _ error) {
		if report(granted.Truthy()); !granted.Truthy() {
			Await(manager.Call("persist"), func(granted js.Value, _ error) { report(granted.Truthy()) })
		}
	})
}
