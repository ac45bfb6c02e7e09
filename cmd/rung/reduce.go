package main

import "github.com/rung/rung/interp"

type reduceCommand struct {
	input
	semantics
	limits
	Readable bool
	Order    string `placeholder:"value|name|normal"`
	Format   string `placeholder:"text|latex"`
}

func (c *reduceCommand) run(t *terminal) int {
	request := interp.Request{Command: "reduce", Readable: c.Readable, Order: c.Order, Format: c.drawAs(c.Format)}
	return t.serve(c.input, with(request, c.semantics, c.limits), t.printDrawing)
}
