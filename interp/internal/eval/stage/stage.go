// Package stage holds the paper's three interpreters, a file each, to be read
// beside it: staged.go, twolevel.go and letins.go. Each calls itself through
// r.eval and r.code, which count the step and record the derivation.
//
// The files resemble each other on purpose: what differs between two of them is the lesson.
package stage

import (
	_ "embed"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/ladder"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

var (
	//go:embed staged.go
	stagedSource string
	//go:embed twolevel.go
	twolevelSource string
	//go:embed letins.go
	letinsSource string
)

// Evaluators maps each of the paper's rungs to its interpreter.
func Evaluators() map[string]derive.Evaluator {
	const directory = "interp/internal/eval/stage/"
	return map[string]derive.Evaluator{
		"staged":   {Name: "eval", File: directory + "staged.go", Source: stagedSource, Run: runStaged},
		"twolevel": {Name: "eval2", File: directory + "twolevel.go", Source: twolevelSource, Run: runTwolevel},
		"letins":   {Name: "eval3", File: directory + "letins.go", Source: letinsSource, Run: runLetins},
	}
}

// Translate is the code into which the rung staged turns a whole program.
func Translate(program core.Expr, meter *fault.Meter, recorder *derive.Recorder) core.Expr {
	r := &stagedRun{run{meter: meter, recorder: recorder}}
	return resolve.Rename(r.code(program, nil))
}

// runStaged is the paper's `.! (eval e env0)`. The derivation is that of making the code.
func runStaged(program core.Expr, meter *fault.Meter, recorder *derive.Recorder) Value {
	return ladder.Evaluators()["lex"].Run(Translate(program, meter, recorder), meter, nil)
}

func runTwolevel(program core.Expr, meter *fault.Meter, recorder *derive.Recorder) Value {
	r := &twolevelRun{run{meter: meter, recorder: recorder}}
	return r.writable(r.eval(program, nil))
}

func runLetins(program core.Expr, meter *fault.Meter, recorder *derive.Recorder) Value {
	r := &letinsRun{run: run{meter: meter, recorder: recorder}, letNames: nameLets(program)}
	return r.writable(r.whole(program))
}

// Program is the result of a program as `rung stage` prints it: code as it is, and another value lifted.
func Program(program core.Expr, result Value) core.Expr {
	if code, ok := result.(Code); ok {
		return resolve.Rename(code.Expr)
	}
	// A tuple too may share its way to any size, and Show stops at the limit.
	value.Show(program.Span(), result)
	literal, ok := core.Quote(core.From(program), result)
	if !ok {
		panic(value.NoProgram(program.Span(), result))
	}
	return literal
}
