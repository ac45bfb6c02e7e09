// Package environ is the lecture's `Env a`, for the evaluators that recurse in Go.
package environ

import "github.com/rung/rung/interp/internal/eval/derive"

// Env is a list of bindings, innermost first. The nil *Env is the empty
// environment ∅. Extending an environment leaves it as it was.
type Env[T any] struct {
	name    string
	content T
	outer   *Env[T]
	length  int
	index   *index[T]
}

// Extend is E[name := content].
func (e *Env[T]) Extend(name string, content T) *Env[T] {
	length := 1
	if e != nil {
		length += e.length
	}
	return &Env[T]{name: name, content: content, outer: e, length: length}
}

// Lookup is E(name). It walks the list, and past a few dozen bindings turns to
// an index, so that its cost does not grow with a long program or a deep recursion.
func (e *Env[T]) Lookup(name string) (content T, bound bool) {
	for walked := 0; e != nil && e.name != name; walked++ {
		if walked >= indexEvery && e.length%indexEvery == 0 {
			e = e.indexed().find(name)
			break
		}
		e = e.outer
	}
	if e == nil {
		return content, false
	}
	return e.content, true
}

// Innermost implements derive.Environment.
func (e *Env[T]) Innermost() (binding derive.Binding, ok bool) {
	if e == nil {
		return binding, false
	}
	return derive.Binding{Name: e.name, Content: e.content, Outer: e.outer}, true
}
