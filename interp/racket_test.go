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
	case *core.Construct:
		return form(racketConstructor(e.Ctor, len(parts)))
	case *core.Case:
		template := "(match %s"
		for _, arm := range e.Arms {
			template += " [" + racketPattern(arm.Pattern) + " %s]"
		}
		return form(template + ")")
	case *core.Primitive:
		return form("(primitive-%s"+strings.Repeat(" %s", len(parts))+")", e.Op)
	}
	panic(fmt.Sprintf("no Racket for %T", e))
}

// racketAgrees checks that each program prints and gives what its Racket does.
func racketAgrees(t *testing.T, prelude string, programs, translations, answers []string) {
	t.Helper()
	if _, err := exec.LookPath("racket"); err != nil {
		t.Skip("Racket is not installed, so nothing was compared with it")
	}
	script := racketPrelude + prelude
	for _, translation := range translations {
		script += "(run (lambda () " + translation + "))\n"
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
		if answer != printed[i] {
			t.Errorf("%s\nRung:   %q\nRacket: %q", programs[i], answer, printed[i])
		}
	}
}

// racketAgreesOnGenerated compares generated programs, of which a fifth at least must have each of the forms.
func racketAgreesOnGenerated(t *testing.T, prelude string, features generate.Features, count uint64, forms ...string) {
	t.Helper()
	var programs, translations, answers []string
	for seed := range count {
		program := generate.Program(seed, features&^generate.Mistakes)
		switch answer := runAt(t, cases.Place{}, program); answer.Kind {
		case "":
			programs, answers = append(programs, program), append(answers, answer.Output+answer.Value)
			translations = append(translations, toRacket(core.Read(program, core.Options{})))
		case "limit":
		default:
			t.Errorf("a program with no mistakes gives %v: %s", answer, program)
		}
	}
	for _, form := range forms {
		if count := strings.Count(strings.Join(translations, ""), form); count < len(programs)/5 {
			t.Errorf("%s…) is tried only %d times in %d programs", form, count, len(programs))
		}
	}
	racketAgrees(t, prelude, programs, translations, answers)
}

func TestRacketAgreesOnControlAndAssignment(t *testing.T) {
	racketAgreesOnGenerated(t, "", generate.All, *agreementPrograms, "(set! ", "(shift ", "(reset ", "(call/cc ")
}
