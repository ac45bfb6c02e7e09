package lesson_test

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

func judge(t *testing.T, text string, attempt wire.Attempt) *wire.Verdict {
	t.Helper()
	if attempt.Task == "" {
		attempt.Task = open(t, text).Tasks[0].ID
	}
	return do(t, interp.Request{Command: "lesson", Source: text, Attempt: &attempt}).Lesson.Verdict
}

const (
	suma     = "let suma = λx. λy. x + y in let f = suma 5 in let x = 0 in f 3"
	twice    = "(λx. x + x) (print 1; 2)"
	endless  = "(λw. print 1; w w) (λw. print 1; w w)"
	evalHead = "data E = Num n | Add a b\nletrec eval e = case e of\n  Num n -> n\n  Add a b -> "
)

func TestVerdicts(t *testing.T) {
	var (
		scope     = fenced("predict lex", suma+"\n=> 8")
		printing  = fenced("predict name", twice+"\n"+`=> 4 after "1\n1\n"`)
		tuple     = fenced("predict", "data L = Nil | Cons a b\nCons true Nil\n=> [2, true, [1]]")
		failing   = fenced("predict", "1 / 0\n=> error division")
		code      = fenced("predict twolevel", ".<λf. λx. .~((λy. x) .<f x>.)>.\n=> .<λf. λx. x>.")
		hidden    = fenced("identify lex name need", "let x = (print 1; 5) in print 2; x + x\n=> need")
		apart     = fenced("distinguish lex dyn steps=1000", suma)
		cleanly   = fenced("distinguish lex dyn no-errors", suma)
		pair      = fenced("predict meta", "(Just 1, 2 :: [])\n=> (Just 1, [2])")
		evaluator = fenced("implement", evalHead+"{{eval a + eval b}}\nin 0\n? eval (Num 7) => 7\n? eval (Add (Num 1) (Num 2)) => 3")
	)
	type attempt = wire.Attempt
	for _, c := range []struct {
		lesson  string
		attempt attempt
		right   bool
		says    string
	}{
		{scope, attempt{Answer: " ８ "}, true, "That is what it gives"},
		{scope, attempt{Answer: "3"}, false, "`3` is what dynamic scope gives."},
		{scope, attempt{Answer: "5 + 3"}, false, "does not give `5 + 3`"},
		{scope, attempt{Answer: "(("}, false, "cannot be read"},
		{scope, attempt{Answer: "<function>"}, false, "does not give"},
		{code, attempt{Answer: "λf. λx. x"}, false, "in its brackets"},
		{fenced("predict", `"a"`+"\n"+`=> "a"`), attempt{Answer: "a"}, false, "in quotes"},
		{scope, attempt{Answer: "error"}, false, "without an error"},
		{scope, attempt{}, false, "Write the result"},
		{printing, attempt{Answer: "4", Output: "1\n1"}, true, ""},
		{printing, attempt{Answer: "4", Output: "1 1"}, true, ""},
		{printing, attempt{Answer: "4", Output: "1"}, false, "what call by value prints"},
		{printing, attempt{Answer: "4", Output: "11"}, false, "not what it prints"},
		{tuple, attempt{Answer: "(2,True,[1])"}, true, ""},
		{tuple, attempt{Answer: "Cons true Nil"}, true, ""},
		{failing, attempt{Answer: "Error"}, true, ""},
		{failing, attempt{Answer: "error type"}, false, "another kind"},
		{code, attempt{Answer: `.<fun g y -> y>.`}, true, ""},
		{code, attempt{Answer: `.<\g. \y. let t = g y in y>.`}, false, "the rung `letins` gives"},

		{hidden, attempt{Answer: "need"}, true, "`need`"},
		{hidden, attempt{Answer: "name"}, false, "Run a program on it first"},
		{hidden, attempt{Answer: "name", Probes: []string{twice, "1 +"}}, false, "under `name` it gives `4` after printing `\"1\\n1\\n\"`"},
		{hidden, attempt{Answer: "lex", Probes: []string{twice}}, false, "none of your programs"},

		{apart, attempt{Program: suma}, true, "tells `lex` from `dyn`"},
		{apart, attempt{Program: "(λx. λy. x) 1 2"}, true, ""},
		{cleanly, attempt{Program: "(λx. λy. x) 1 2"}, false, "without an error"},
		{apart, attempt{Program: twice}, false, "agree"},
		{apart, attempt{Program: endless}, false, "Both runs reached a limit"},
		{fenced("distinguish lex name steps=1000", twice), attempt{Program: "(λx. 1) (" + endless + ")"}, true, "ends under `name`, and reaches a limit under `lex`"},
		{apart, attempt{Program: ""}, false, "both can run"},
		{fenced("distinguish lex lexical/name", twice), attempt{Program: "[1]"}, false, "both can run"},

		{evaluator, attempt{Program: evalHead + "eval b + eval a in eval (Num 1)"}, true, "Every test"},
		{evaluator, attempt{Program: evalHead + "eval b + eval a in ((eval) (Num 1)); -- done"}, true, "Every test"},
		{evaluator, attempt{Program: evalHead + "eval a in 0"}, false, "1 of 2"},
		{evaluator, attempt{Program: evalHead + "eval e in 0"}, false, "1 of 2"},
		{evaluator, attempt{Program: open(t, evaluator).Tasks[0].Program}, false, "Replace each"},
		{evaluator, attempt{Program: "3"}, false, "2 of 2"},
		{evaluator, attempt{Program: evalHead}, false, "cannot be read"},

		{pair, attempt{Answer: "( Just (1), [2] )"}, true, ""},
		{pair, attempt{Answer: "[Just 1, (2)]"}, false, "does not give"},
		{pair, attempt{Answer: "[Just 1, [2]]"}, false, "does not give"},
		{fenced("predict meta", "let [] = [1] in 0\n=> error match"), attempt{Answer: "No arm matches"}, true, ""},
	} {
		verdict := judge(t, c.lesson, c.attempt)
		if reason := message.Join(verdict.Reason); !verdict.Judged || verdict.Right != c.right || !strings.Contains(reason, c.says) {
			t.Errorf("%+v on\n%sis judged %v: %s", c.attempt, c.lesson, verdict.Right, reason)
		}
	}
}

func TestAnErrorIsPredictedInAnyWording(t *testing.T) {
	programs := map[string]string{"division": "1 / 0", "unbound": "y", "type": "1 + true", "user": `error "no"`, "limit": "while true do 0"}
	for kind, predictions := range map[string][]string{
		"division": {
			"division error", "Division by zero", "error: division by zero.", "a.rung:1:3: division error: The right side of `/` is 0",
			"error de división", "Error de division", "división por cero", "error de tipo `division`", "ゼロ除算", "ゼロ除算エラー", "０除算のエラー",
		},
		"unbound": {"unbound error", "Unbound variable y", "y is not defined here", "`y` no está definida aquí.", "variable no ligada", "未束縛の変数"},
		"type":    {"type error", "Error de tipo", "型エラー"},
		"user":    {"user error: no", `error("no")`, "Error del propio programa"},
		"limit":   {"limit error", "Cut short", "打ち切り"},
		"":        {"error", "un error", "エラー", "Error."},
	} {
		for actual, program := range programs {
			lesson := fenced("predict steps=100", program+"\n=> error")
			for _, typed := range predictions {
				if verdict := judge(t, lesson, wire.Attempt{Answer: typed}); verdict.Right != (kind == "" || kind == actual) {
					t.Errorf("%q for %s: %s", typed, program, message.Join(verdict.Reason))
				}
			}
		}
	}
	for _, typed := range []string{`"error"`, `"type error"`, "no", "no error", "0"} {
		if judge(t, fenced("predict", `error "no"`+"\n=> error"), wire.Attempt{Answer: typed}).Right {
			t.Errorf("%s is taken for an error", typed)
		}
	}
	if !judge(t, fenced("predict", "data T = Ok v | Error\nError\n=> [2]"), wire.Attempt{Answer: "Error"}).Right {
		t.Error("the constructor Error is taken for an error")
	}
}

func TestVerdictsLeaveNoEnglish(t *testing.T) {
	pairs := fenced("identify lexical/value dynamic/value lexical/name", "print ("+suma+"); "+twice+"\n=> lexical/name")
	for _, c := range []struct {
		lesson  string
		attempt wire.Attempt
	}{
		{pairs, wire.Attempt{Answer: "lexical/name"}},
		{pairs, wire.Attempt{Answer: "dynamic/value"}},
		{pairs, wire.Attempt{Answer: "dynamic/value", Probes: []string{"1"}}},
		{pairs, wire.Attempt{Answer: "dynamic/value", Probes: []string{twice}}},
		{pairs, wire.Attempt{Answer: "dynamic/value", Probes: []string{"(λx. λy. x) 1 2"}}},
		{fenced("distinguish lexical/value dynamic/value", suma), wire.Attempt{Program: suma}},
		{fenced("distinguish lexical/value dynamic/value", suma), wire.Attempt{Program: "1"}},
		{fenced("predict", "(λx. λy. x) 1 2\n=> 1"), wire.Attempt{Answer: "error unbound"}},
		{fenced("implement", "1\n? print 1; 1 / 0 => error division after \"1\\n\""), wire.Attempt{Program: "1 + nil; 1"}},
	} {
		c.attempt.Task = open(t, c.lesson).Tasks[0].ID
		for _, language := range []string{"es", "ja"} {
			verdict := do(t, interp.Request{Command: "lesson", Source: c.lesson, Attempt: &c.attempt, UI: language}).Lesson.Verdict
			said := message.Join(verdict.Reason)
			for _, run := range verdict.Runs {
				said += message.Join(run.Wanted)
			}
			if said == "" || regexp.MustCompile(`after|value|lexical|dynamic|unbound|division`).MatchString(said) {
				t.Errorf("%s: %s", language, said)
			}
		}
	}
}

func TestWhatATestAsksFor(t *testing.T) {
	const quiet, noisy = "let f x = 42 in 0", "let f x = (print x; 42) in 0"
	for _, c := range []struct {
		test, program string
		right         bool
	}{
		{"? f 1 => 42", noisy, true},
		{`? f "print" => 42`, noisy, true},
		{"? let printed = 1 in f printed => 42", noisy, true},
		{`? f 1 => 42 after ""`, noisy, false},
		{`? f 1 => 42 after ""`, quiet, true},
		{`? f 1 => 42 after "1\n"`, quiet, false},
		{"? f (λ_. print 1) => 42", noisy, false},
		{"? f 1 => error", `let f x = error "no" in 0`, true},
		{"? f 1 => error", `let f x = error("TODO") in 0`, false},
		{"? f 1 => error user", `let f x = error "TODO" in 0`, false},
		{"? f 1 => error", "letrec f x = f x in 0", false},
		{"? f 1 => error limit", "letrec f x = f x in 0", true},
		{"? f 1 => 42\n?? f 2 => 43", quiet, false},
		{"?? f 2 => 42", quiet, true},
	} {
		if verdict := judge(t, fenced("implement steps=1000", "1\n"+c.test), wire.Attempt{Program: c.program}); verdict.Right != c.right {
			t.Errorf("%s on %s: %s", c.test, c.program, message.Join(verdict.Reason))
		}
	}
}

func TestCheckReportsMutantsThatPass(t *testing.T) {
	const program = "let f a b =\n  {{a - b}} in 0\n"
	for tests, want := range map[string]string{
		"? f 3 0 => 3":                 "with `a` in place of `a - b`",
		"? f 3 1 => 2":                 "with `3` in place of `a`",
		"? f 3 1 => 2\n? f 7 5 => 2":   "",
		"? f 3 1 => 2\n?? f 10 3 => 7": "",
	} {
		checked := check(t, fenced("implement", program+tests))
		if warnings := checked.Warnings; checked.Problems != nil || (want == "") != (warnings == nil) ||
			want != "" && (warnings[0].Line != 3 || !strings.Contains(warnings[0].Message, want)) {
			t.Errorf("%s: %v %v", tests, checked.Problems, warnings)
		}
	}
}

func TestAnErrorInAnAnswerKeepsItsLine(t *testing.T) {
	lesson := fenced("implement", "let f = {{1}} in f\n? f => 1")
	run := judge(t, lesson, wire.Attempt{Program: "let g = 1 in\nlet f = h in\nf"}).Runs[0]
	if run.ErrorKind != "unbound" || run.Line != 2 || run.Expected != "1" {
		t.Errorf("%+v", run)
	}
}

func TestProbesDoNotNameTheHiddenSemantics(t *testing.T) {
	lesson := fenced("identify dyn lex steps=1000", suma+"\n=> dyn")
	for _, program := range []string{suma, "x := 1", "(λx. λy. x) 1 2", endless} {
		verdict := judge(t, lesson, wire.Attempt{Program: program})
		sent, _ := json.Marshal(verdict)
		if verdict.Judged || len(verdict.Runs) != 1 || strings.Contains(string(sent), "dyn") {
			t.Errorf("%s gives %s", program, sent)
		}
	}
}

func TestAnExampleRunsAsEditedUnderEachSemantics(t *testing.T) {
	runs := judge(t, fenced("lex dyn", "1"), wire.Attempt{Program: suma}).Runs
	if len(runs) != 2 || runs[0].Label+runs[0].Result != "lex8" || runs[1].Label+runs[1].Result != "dyn3" {
		t.Errorf("%+v", runs)
	}
}

func TestAttemptsThatDoNotFitAreRefused(t *testing.T) {
	lesson := fenced("identify lex dyn", suma+"\n=> dyn")
	for _, attempt := range []wire.Attempt{{Task: "none"}, {Task: open(t, lesson).Tasks[0].ID, Answer: "need"}} {
		response := interp.Do(t.Context(), interp.Request{Command: "lesson", Source: lesson, Attempt: &attempt})
		if response.Error == nil || response.Error.Kind != "usage" {
			t.Errorf("%+v gives %v", attempt, response.Error)
		}
	}
}

func TestCancellingIsNotAnExpectedLimit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	response := interp.Do(ctx, interp.Request{Command: "check", Source: fenced("steps=500000000", "while true do 0\n=> error limit")})
	if response.Error == nil || response.Error.Kind != "limit" {
		t.Errorf("got %v", response.Error)
	}
}
