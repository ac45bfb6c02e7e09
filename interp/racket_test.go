package interp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// racketPrelude prints values as Rung does. The control operators are Racket's own.
const racketPrelude = `
(require racket/control racket/string)
(define (show v)
  (cond [(boolean? v) (if v "true" "false")]
        [(string? v) (format "~s" v)]
        [(vector? v) (format "[~a]" (string-join (map show (vector->list v)) ", "))]
        [(procedure? v) "<function>"]
        [else (format "~a" v)]))
(define (bare v) (if (string? v) v (show v)))
(define (++ a b) (string-append (bare a) (bare b)))
(define (== a b) (equal? a b))
(define (!= a b) (not (equal? a b)))
(define / quotient)
(define % remainder)
(define (run program)
  (display (show (with-handlers ([box? unbox]) (reset (program)))))
  (display "\0"))
`

func toRacket(e core.Expr) string {
	var parts []any
	for _, child := range core.Children(e) {
		parts = append(parts, toRacket(child))
	}
	form := func(template string, first ...any) string { return fmt.Sprintf(template, append(first, parts...)...) }
	switch e := e.(type) {
	case *core.Const:
		text := value.Show(e.Span(), e.Value)
		if special, ok := map[string]string{"true": "#t", "false": "#f", "nil": "'nil"}[text]; ok {
			return special
		}
		return text
	case *core.Var:
		return form("|$%s|", e.Name)
	case *core.Lam:
		return form("(lambda (|$%s|) %s)", e.Param)
	case *core.App:
		return form("(%s %s)")
	case *core.Let:
		return form("(let ([|$%s| %s]) %s)", e.Name)
	case *core.Assign:
		return form("(begin (set! |$%s| %s) 0)", e.Name)
	case *core.Seq:
		return form("(begin %s %s)")
	case *core.If:
		return form("(if %s %s %s)")
	case *core.While:
		return form("(let loop () (if %s (begin %s (loop)) 0))")
	case *core.Binary:
		return form("(%s %s %s)", e.Op)
	case *core.Tuple:
		return form("(vector" + strings.Repeat(" %s", len(parts)) + ")")
	case *core.Proj:
		return form("(vector-ref %[2]s %[1]d)", e.Index-1)
	case *core.Print:
		return form("(begin (displayln (bare %s)) 0)")
	case *core.Abort:
		return form("(raise (box %s))")
	case *core.Reset:
		return form("(reset %s)")
	case *core.Shift:
		return form("(let ([f %s]) (shift k (f k)))")
	case *core.Callcc:
		return form("(call/cc %s)")
	}
	panic(fmt.Sprintf("no Racket for %T", e))
}

func TestRacketAgreesOnControlAndAssignment(t *testing.T) {
	if _, err := exec.LookPath("racket"); err != nil {
		t.Skip("Racket is not installed, so the control operators were not compared with racket/control")
	}
	var programs []string
	var answers []cases.Answer
	script := racketPrelude
	for seed := range *agreementPrograms {
		program := generate.Program(seed, generate.All&^generate.Mistakes)
		switch answer := runAt(t, machineAt("lexical", "value"), program); answer.Kind {
		case "":
			programs, answers = append(programs, program), append(answers, answer)
			script += "(run (lambda () " + toRacket(core.Read(program, core.Options{})) + "))\n"
		case "limit":
		default:
			t.Errorf("a program with no mistakes gives %v: %s", answer, program)
		}
	}
	for _, form := range []string{"(set! ", "(shift ", "(reset ", "(call/cc "} {
		if count := strings.Count(script, form); count < len(programs)/5 {
			t.Errorf("%s…) is tried only %d times in %d programs", form, count, len(programs))
		}
	}
	file := filepath.Join(t.TempDir(), "programs.rkt")
	if err := os.WriteFile(file, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "racket", "-l", "racket/base", "-f", file).CombinedOutput()
	printed := strings.Split(string(output), "\x00")
	if err != nil || len(printed) != len(programs)+1 {
		t.Fatalf("racket answered %d of %d programs: %v\n%s", len(printed)-1, len(programs), err, printed[len(printed)-1])
	}
	for i, answer := range answers {
		if got := answer.Output + answer.Value; got != printed[i] {
			t.Errorf("%s\nRung:   %q\nRacket: %q", programs[i], got, printed[i])
		}
	}
}
