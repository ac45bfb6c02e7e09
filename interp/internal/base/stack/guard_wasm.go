// Package stack keeps deep recursion from overflowing the browser's stack.
package stack

import "runtime"

// A round may be a dozen Go frames, and browsers allow only a few thousand.
const roundsBetweenYields = 64

// WebAssembly has one thread, so the count needs no lock.
var rounds uint

// Guard must be called once in each round of a recursion whose depth a program
// can choose. Yielding unwinds the browser's stack and keeps Go's, which grows.
func Guard() {
	if rounds++; rounds%roundsBetweenYields == 0 {
		runtime.Gosched()
	}
}
