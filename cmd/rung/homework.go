package main

import (
	"fmt"
	"strconv"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

type handoutCommand struct {
	Original string `arg:"" optional:""`
	JSON     bool   `name:"json"`
	limits
}

func (c *handoutCommand) run(t *terminal) int {
	in := input{File: c.Original}
	source, ok := t.read(in)
	if !ok {
		return usageError
	}
	response, status := t.do(new(interp.Session), with(interp.Request{Command: "handout", Source: source}, c.limits))
	if c.JSON {
		t.printJSON(response)
	} else {
		t.printProgram(response)
		t.reportLesson(in.name(), response)
	}
	return status
}

type gradeCommand struct {
	Original   string   `arg:"" optional:""`
	Submission []string `arg:"" optional:""`
	CSV        bool     `name:"csv" xor:"format"`
	JSON       bool     `name:"json" xor:"format"`
	limits
}

// run reads one file at a time, so that a class's files need not fit in memory together.
func (c *gradeCommand) run(t *terminal) int {
	if len(c.Submission) == 0 {
		return t.refuse(message.New("grade.no-files"))
	}
	in := input{File: c.Original}
	source, ok := t.read(in)
	if !ok {
		return usageError
	}
	var session interp.Session
	var all interp.Response
	status := success
	for _, file := range c.Submission {
		request := interp.Request{Command: "grade", Source: source, Submissions: []interp.Submission{t.readSubmission(file)}}
		graded := all.Grades
		all, status = t.do(&session, with(request, c.limits))
		if all.Grades = append(graded, all.Grades...); status != success {
			break
		}
	}
	switch {
	case c.JSON:
		t.printJSON(all)
		return status
	case all.Grades == nil:
	case c.CSV:
		t.out.Print(homework.CSV(all.Grades, t.language))
	default:
		t.printGrades(all.Grades)
	}
	t.reportLesson(in.name(), all)
	return status
}

func (t *terminal) readSubmission(file string) interp.Submission {
	text, err := input{File: file}.readFile()
	if err != nil {
		return interp.Submission{File: file, Problem: t.say("cli.unreadable", file, cause(err))}
	}
	return interp.Submission{File: file, Text: string(text)}
}

func (t *terminal) printGrades(grades []interp.Grade) {
	rows := [][]string{{t.say("grade.file"), t.say("grade.name"), t.say("grade.passed")}}
	for i := range grades[0].Exercises {
		rows[0] = append(rows[0], strconv.Itoa(i+1))
	}
	var reasons [][]string
	for _, grade := range grades {
		row := []string{grade.File, grade.Name, fmt.Sprintf("%d/%d", grade.Passed, grade.Total)}
		for _, mark := range grade.Exercises {
			sign := "✗"
			if mark.Passed {
				sign = "✓"
			}
			row = append(row, sign)
		}
		rows = append(rows, row)
		for _, reason := range homework.Reasons(grade, t.language) {
			reasons = append(reasons, []string{grade.File + ":", reason})
		}
	}
	t.out.Print(table(rows))
	if reasons != nil {
		t.out.Print("\n" + table(reasons))
	}
}
