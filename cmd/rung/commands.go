package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rung/rung/interp"
)

type runCommand struct {
	input
	semantics
	limits
	Readable bool
}

func (c *runCommand) run(t *terminal) int {
	request := with(interp.Request{Command: "run", Readable: c.Readable, OnOutput: t.out.Print}, c.semantics, c.limits)
	return t.serve(c.input, request, t.printValue)
}

type traceCommand struct {
	input
	semantics
	limits
	Readable bool
	FromStep int64  `placeholder:"N"`
	Count    int    `placeholder:"N"`
	Grain    string `placeholder:"lecture|written|auto"`
	Format   string `placeholder:"text|svg"`
}

func (c *traceCommand) run(t *terminal) int {
	request := interp.Request{
		Command: "trace", Readable: c.Readable, FromStep: c.FromStep, Count: c.Count, Grain: c.Grain, Format: c.drawAs(c.Format),
		StatesOnly: !c.JSON, // JSON has the value, output and steps of the whole run.
	}
	return t.serve(c.input, with(request, c.semantics, c.limits), t.printDrawing)
}

type deriveCommand struct {
	input
	semantics
	limits
	Readable bool
	Calls    string `placeholder:"FUNCTION"`
	Format   string `placeholder:"text|latex|svg"`
}

func (c *deriveCommand) run(t *terminal) int {
	request := interp.Request{Command: "derive", Readable: c.Readable, Calls: c.Calls, Format: c.drawAs(c.Format), OnOutput: t.printAside}
	return t.serve(c.input, with(request, c.semantics, c.limits), func(response interp.Response) {
		if response.Tree != nil && response.Tree.Note != "" {
			t.printAside(response.Tree.Note + "\n")
		}
		t.printDrawing(response)
	})
}

// drawAs is the format to ask for. JSON has a drawing only if the user named a format.
func (in input) drawAs(format string) string {
	if format == "" && !in.JSON {
		return "text"
	}
	return format
}

type desugarCommand struct {
	input
	semantics
	ASCII bool `name:"ascii"`
}

func (c *desugarCommand) run(t *terminal) int {
	return t.serve(c.input, with(interp.Request{Command: "desugar", ASCII: c.ASCII}, c.semantics), t.printProgram)
}

type transformCommand struct {
	input
	semantics
	To   []string `placeholder:"anf|cps|defun,…"`
	Only []string `placeholder:"NAME,…"`
}

func (c *transformCommand) run(t *terminal) int {
	return t.serve(c.input, with(interp.Request{Command: "transform", To: c.To, Only: c.Only}, c.semantics), t.printProgram)
}

type fmtCommand struct {
	input
	semantics
	As    string `placeholder:"rung|haskell|ocaml"`
	ASCII bool   `name:"ascii"`
}

func (c *fmtCommand) run(t *terminal) int {
	return t.serve(c.input, with(interp.Request{Command: "fmt", As: c.As, ASCII: c.ASCII}, c.semantics), t.printProgram)
}

type stageCommand struct {
	input
	semantics
	limits
	Arguments string `placeholder:"TEXT"`
	Tags      string `placeholder:"none|all|needed"`
	As        string `placeholder:"rung|ocaml"`
}

func (c *stageCommand) run(t *terminal) int {
	request := interp.Request{Command: "stage", Arguments: c.Arguments, Tags: c.Tags, As: c.As, OnOutput: t.printAside}
	return t.serve(c.input, with(request, c.semantics, c.limits), t.printProgram)
}

type annotateCommand struct {
	input
	semantics
	limits
	Static int `placeholder:"N"`
	Why    bool
}

func (c *annotateCommand) run(t *terminal) int {
	request := with(interp.Request{Command: "annotate", Static: c.Static, Detail: c.Why}, c.semantics, c.limits)
	return t.serve(c.input, request, func(response interp.Response) {
		t.printResidual(c.name(), response)
		if c.Why && response.Staging != nil {
			for _, reason := range response.Staging.Reasons {
				t.out.Print(fmt.Sprintf("-- %d:%d  %s: %s\n", reason.Line, reason.Column, oneLine(reason.Form), oneLine(reason.Text)))
			}
		}
	})
}

type specializeCommand struct {
	input
	semantics
	limits
	Budget *int `placeholder:"N"`
	Why    bool
}

func (c *specializeCommand) run(t *terminal) int {
	request := with(interp.Request{Command: "specialize", Detail: c.Why}, c.semantics, c.limits)
	if c.Budget != nil {
		request.Budget = cmp.Or(*c.Budget, -1) // A request's 0 is the default, but here it is a mistake.
	}
	return t.serve(c.input, request, func(response interp.Response) {
		t.printResidual(c.name(), response)
		if response.Residual != nil {
			for _, f := range response.Residual.Functions {
				t.out.Print(fmt.Sprintf("-- %d:%d  %s\n", f.Line, f.Column, oneLine(f.Text)))
			}
		}
	})
}

func (t *terminal) printValue(response interp.Response) {
	if response.Value != nil {
		t.printResult(*response.Value)
	}
}

func (t *terminal) printProgram(response interp.Response) {
	if response.Program != nil {
		t.printResult(strings.TrimSuffix(*response.Program, "\n"))
	}
}

func (t *terminal) printDrawing(response interp.Response) { t.out.Print(response.Drawing) }
