package lesson_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

const (
	letCase     = "eval body (extendEnv env x (eval a env))"
	interpreter = `data Expr = ExprConstNum Int | ExprVar Id | ExprLet Id Expr Expr
letrec
  eval (ExprConstNum n) env = n
  eval (ExprVar x) env = lookupEnv env x
  eval (ExprLet x a body) env = ` + letCase + `
in λe. eval e emptyEnv`
)

func interpretExercise(words string) string {
	return fenced("interpret "+words, strings.Replace(interpreter, letCase, "{{"+letCase+"}}", 1)+"\n?? eval [| 7 |] emptyEnv => 7")
}

func TestAnInterpreterIsJudged(t *testing.T) {
	exercise, changed := interpretExercise("env"), func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(interpreter) }
	for program, says := range map[string]string{
		interpreter:                                     "",
		changed("eval a env", "0"):                      "yours gives `0` and `env`",
		changed(letCase, `error("TODO")`):               "TODO",
		changed(letCase, "eval (ExprLet x a body) env"): "still running",
		changed(" | ExprLet Id Expr Expr", "", "eval (ExprLet x a body) env = "+letCase, ""): "must have the constructor `ExprLet",
		changed("λe. eval e emptyEnv", "eval"):                                               "still waited for an argument",
		changed("eval", "run"):                                                               "A hidden test fails",
		changed("letrec", "letrec ("):                                                        "cannot be read",
	} {
		if verdict := judge(t, exercise, wire.Attempt{Program: program}); !verdict.Judged || verdict.Right != (says == "") {
			t.Errorf("%s\nis judged %v: %s", program, verdict.Right, message.Join(verdict.Reason))
		}
		grade := do(t, interp.Request{Command: "grade", Source: exercise, Submissions: []interp.Submission{{Text: program + " "}}}).Grades[0]
		if mark := grade.Exercises[0]; mark.Passed != (says == "") || !strings.Contains(mark.Reason, says) {
			t.Errorf("%s\nis marked %+v", program, mark)
		}
	}
	// The students' copy has no model answer, and needs none.
	handout := handOut(t, exercise)
	if !judge(t, handout, wire.Attempt{Program: interpreter}).Right || judge(t, handout, wire.Attempt{Program: changed("eval a env", "0")}).Right {
		t.Error("the handout judges differently")
	}
}

func TestTheLibrarysErrorsAreToldFromAProgramsOwn(t *testing.T) {
	for slip, library := range map[string]bool{"eval body env": true, "error \"`no`\"": false} {
		runs := judge(t, interpretExercise("env"), wire.Attempt{Program: strings.Replace(interpreter, letCase, slip, 1)}).Runs
		if runs[0].ErrorKind != "user" || runs[0].Library != library {
			t.Errorf("%s: %+v", slip, runs[0])
		}
	}
}

func TestCheckOfAnInterpreter(t *testing.T) {
	lazy := func(words string) string {
		return strings.Replace(interpretExercise(words), "data", "#lang meta/need\ndata", 1)
	}
	for text, says := range map[string]string{
		interpretExercise("env"):             "",
		lazy("env no-errors"):                "",
		lazy("env"):                          "not accepted. On `let",
		interpretExercise("name"):            "not accepted. On `let",
		interpretExercise("arith"):           "has no form",
		interpretExercise("env tail-calls"):  "`eval a env` is not a tail call",
		interpretExercise(""):                "",
		interpretExercise("env lex"):         "`interpret` takes",
		fenced("interpret env", interpreter): "`interpret` takes",
	} {
		if problems := check(t, text).Problems; (problems == nil) != (says == "") || problems != nil && !strings.Contains(problems[0].Message, says) {
			t.Errorf("%s: %v", text, problems)
		}
	}
}
