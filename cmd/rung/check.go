package main

import (
	"fmt"

	"github.com/rung/rung/interp"
)

type checkCommand struct {
	Lesson []string `arg:"" optional:""`
	JSON   bool     `name:"json"`
	limits
}

func (c *checkCommand) run(t *terminal) (status int) {
	if len(c.Lesson) == 0 {
		c.Lesson = []string{standardInput}
	}
	for _, file := range c.Lesson {
		if status = max(status, c.check(t, input{File: file})); status == interrupted {
			break
		}
	}
	return status
}

func (c *checkCommand) check(t *terminal, in input) int {
	source, ok := t.read(in)
	if !ok {
		return usageError
	}
	response, status := t.do(new(interp.Session), with(interp.Request{Command: "check", Source: source}, c.limits))
	switch {
	case c.JSON:
		t.printJSON(response)
	case response.Lesson == nil || response.Error != nil && len(response.Lesson.Problems) == 0:
		t.report(in.name(), response)
	default:
		for _, problem := range response.Lesson.Problems {
			t.complain(fmt.Sprintf("%s:%d: %s", in.name(), problem.Line, problem.Message))
		}
		t.out.Print(oneLine(in.name()+": "+response.Lesson.Summary) + "\n")
	}
	return status
}
