package main

import (
	"cmp"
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
	if c.JSON {
		t.printJSON(response)
		return status
	}
	t.reportLesson(in.name(), response)
	if response.Lesson != nil && response.Lesson.Summary != "" {
		t.out.Print(in.name() + ": " + response.Lesson.Summary + "\n")
	}
	return status
}

// reportLesson writes a lesson's problems and warnings, or else the error that ended its check.
func (t *terminal) reportLesson(file string, response interp.Response) {
	lesson := cmp.Or(response.Lesson, &interp.Lesson{})
	if lesson.Problems == nil {
		t.report(file, response)
	}
	for _, problem := range lesson.Problems {
		t.complain(fmt.Sprintf("%s:%d: %s", file, problem.Line, problem.Message))
	}
	for _, warning := range lesson.Warnings {
		t.complain(fmt.Sprintf("%s:%d: warning: %s", file, warning.Line, warning.Message))
	}
}
