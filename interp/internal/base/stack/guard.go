//go:build !wasm

// Package stack keeps deep recursion from overflowing the browser's stack.
package stack

// Guard must be called once in each round of a recursion whose depth a program
// can choose. Natively it does nothing, as Go's stacks grow.
func Guard() {}
