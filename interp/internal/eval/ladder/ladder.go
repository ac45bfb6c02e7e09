// Package ladder holds the lecture's ten interpreters, a file each, to be read
// beside the slides. Each is one function with the slide's signature and a case
// for each form. It calls itself through r.eval, which counts the step and
// records the derivation.
//
// The files resemble each other on purpose: what differs between two of them is the lesson.
package ladder

import (
	_ "embed"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Evaluators maps each of the lecture's rungs to its interpreter.
func Evaluators() map[string]derive.Evaluator {
	return map[string]derive.Evaluator{
		"arith":   evaluator("eval01A", "arith.go", arithSource, startPlain(eval01A)),
		"env":     evaluator("eval02Env", "env.go", envSource, startWithEnv(eval02Env)),
		"mem":     evaluator("eval03Mem", "mem.go", memSource, startWithMemory(eval03Mem)),
		"control": evaluator("eval04MemControl", "control.go", controlSource, startWithMemory(eval04MemControl)),
		"cont":    evaluator("eval05Cont", "cont.go", contSource, startWithCont(eval05Cont)),
		"dyn":     evaluator("eval06Dyn", "dyn.go", dynSource, startWithEnv(eval06Dyn)),
		"lex":     evaluator("eval07Lex", "lex.go", lexSource, startWithEnv(eval07Lex)),
		"name":    evaluator("eval08ByName", "name.go", nameSource, startWithEnv(eval08ByName)),
		"need":    evaluator("evalNeed", "need.go", needSource, startWithMemory(evalNeed)),
		"lexmem":  evaluator("eval09LexMem", "lexmem.go", lexmemSource, startWithMemory(eval09LexMem)),
	}
}

var (
	//go:embed arith.go
	arithSource string
	//go:embed env.go
	envSource string
	//go:embed mem.go
	memSource string
	//go:embed control.go
	controlSource string
	//go:embed cont.go
	contSource string
	//go:embed dyn.go
	dynSource string
	//go:embed lex.go
	lexSource string
	//go:embed name.go
	nameSource string
	//go:embed need.go
	needSource string
	//go:embed lexmem.go
	lexmemSource string
)

func evaluator(name, file, source string, start func(run, core.Expr) Value) derive.Evaluator {
	return derive.Evaluator{
		Name: name, File: "interp/internal/eval/ladder/" + file, Source: source,
		Run: func(program core.Expr, meter *fault.Meter, recorder *derive.Recorder) Value {
			return start(run{name, meter, recorder}, program)
		},
	}
}
