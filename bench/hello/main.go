// Hello is the least that a Go WebAssembly page can be: the baseline for a cold start.
package main

import "fmt"

func main() { fmt.Println("hello, world") }
