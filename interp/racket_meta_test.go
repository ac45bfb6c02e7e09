package interp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// racketMeta prints values as meta does. Lists are Racket's own, and a constructor is a made.
const racketMeta = `
(require (only-in racket/match match match-lambda))
(struct made (name fields) #:transparent)
(define (items vs) (string-join (map show vs) ", "))
(define (field v)
  (if (or (and (made? v) (pair? (made-fields v))) (and (number? v) (negative? v))) (format "(~a)" (show v)) (show v)))
(define show-plain show)
(define (show v)
  (cond [(list? v) (format "[~a]" (items v))]
        [(vector? v) (format (if (< (vector-length v) 2) "⟨~a⟩" "(~a)") (items (vector->list v)))]
        [(made? v) (string-join (cons (made-name v) (map field (made-fields v))))]
        [else (show-plain v)]))
(define (letter c) (string-ref c 0))
(define (primitive-chars s) (map string (string->list s)))
(define (primitive-ord c) (char->integer (letter c)))
(define (primitive-chr n) (string (integer->char n)))
(define (primitive-isDigit c) (char<=? #\0 (letter c) #\9))
(define (primitive-isLetter c) (char-alphabetic? (letter c)))
(define (primitive-isSpace c) (char-whitespace? (letter c)))
(define primitive-toInt string->number)
(define primitive-show show)
(define (primitive-ref v) (mcons v 0))
(define primitive-get mcar)
(define (primitive-set r v) (set-mcar! r v) 0)
`

// racketConstructor is a template that builds the constructor, and is a pattern for it too.
func racketConstructor(ctor *value.Constructor, fields int) string {
	switch ctor {
	case value.EmptyList:
		return "(list)"
	case value.Cons:
		return "(cons %s %s)"
	}
	return `(made "` + ctor.Name + `" (list` + strings.Repeat(" %s", fields) + "))"
}

func racketPattern(p *core.Pattern) string {
	var parts []any
	for _, part := range p.Parts {
		parts = append(parts, racketPattern(part))
	}
	switch p.Kind {
	case core.AnyPattern:
		return "_"
	case core.NamePattern:
		return "|$" + p.Name + "|"
	case core.LiteralPattern:
		return toRacket(&core.Const{Value: p.Value})
	case core.TuplePattern:
		return fmt.Sprintf("(vector"+strings.Repeat(" %s", len(parts))+")", parts...)
	case core.DataPattern:
	}
	return fmt.Sprintf(racketConstructor(p.Ctor, len(parts)), parts...)
}

func TestRacketAgreesOnMeta(t *testing.T) {
	prelude := racketMeta
	for _, name := range append(library.Names(), core.Append) {
		for _, own := range []string{name, name + "'"} {
			if d := library.Find(own); d != nil {
				prelude += fmt.Sprintf("(define |$%s| %s)\n", own, toRacket(d.Value))
			}
		}
	}
	racketAgreesOnGenerated(t, prelude, generate.Of("meta"), *agreementPrograms/8, "(match ", "(made ", "(cons ")
}

// bilingual is a pattern, a value or a program in both languages. Its Racket owes nothing to Rung's parser or expansion.
type bilingual struct{ rung, racket string }

// shapes writes values and patterns of all kinds mixed, from so few that they often fit.
type shapes struct {
	*rand.Rand
	names []string
}

func (s *shapes) next(depth int, isPattern bool) bilingual {
	if isPattern && s.IntN(2+depth) == 0 {
		s.names = append(s.names, fmt.Sprint("x", len(s.names)))
		return bilingual{s.names[len(s.names)-1], s.names[len(s.names)-1]}
	}
	leaves := []bilingual{
		{"0", "0"}, {"(-1)", "-1"}, {"1", "1"}, {`"1"`, `"1"`}, {"true", "#t"}, {"nil", "'nil"}, {"[]", "(list)"}, {"⟨⟩", "(vector)"},
		{"A", `(made "A" (list))`}, {"D", `(made "D" (list))`}, {"99999999999999999999", "99999999999999999999"},
	}
	branches := []bilingual{
		{"(B $1)", `(made "B" (list $1))`}, {"(E $1)", `(made "E" (list $1))`}, {"(C $1 $2)", `(made "C" (list $1 $2))`},
		{"(C($1, $2))", `(made "C" (list $1 $2))`}, {"($1, $2)", "(vector $1 $2)"}, {"⟨$1⟩", "(vector $1)"},
		{"[$1]", "(list $1)"}, {"[$1, $2]", "(list $1 $2)"}, {"($1 :: [$2])", "(cons $1 (list $2))"},
	}
	if isPattern {
		leaves, branches = append(leaves, bilingual{"_", "_"}), append(branches, bilingual{"($1 :: $2)", "(cons $1 $2)"})
	}
	if depth == 0 || s.IntN(4) == 0 {
		return leaves[s.IntN(len(leaves))]
	}
	shape := branches[s.IntN(len(branches))]
	for _, hole := range []string{"$1", "$2"} {
		if strings.Contains(shape.rung, hole) {
			part := s.next(depth-1, isPattern)
			shape = bilingual{strings.Replace(shape.rung, hole, part.rung, 1), strings.Replace(shape.racket, hole, part.racket, 1)}
		}
	}
	return shape
}

// matcher gives, for each of many values, the number of the arm that takes it and what that arm binds.
func (s *shapes) matcher(asClauses bool) bilingual {
	program := bilingual{"let f v = case v of ", "(map (match-lambda "}
	arm, end := "| %s -> (%d, [%s])\n", "| _ -> 0 in map f ["
	if asClauses {
		program.rung, arm, end = "letrec ", "f %s = (%d, [%s])\n", "f _ = 0 in map f ["
	}
	for i := range 12 {
		pattern := bilingual{"x0", ""}
		for pattern.rung == "x0" || pattern.rung == "_" {
			s.names = nil
			pattern = s.next(2, true)
		}
		program.rung += fmt.Sprintf(arm, pattern.rung, i+1, strings.Join(s.names, ", "))
		program.racket += fmt.Sprintf("[%s (vector %d (list %s))]", pattern.racket, i+1, strings.Join(s.names, " "))
	}
	var rung, racket []string
	for range 40 {
		v := s.next(1+s.IntN(2), false)
		rung, racket = append(rung, v.rung), append(racket, v.racket)
	}
	return bilingual{
		"data T = A | B x | C x y\ndata U = D | E x\n" + program.rung + end + strings.Join(rung, ", ") + "]",
		program.racket + "[_ 0]) (list " + strings.Join(racket, " ") + "))",
	}
}

func TestRacketAgreesOnPatternsOfMixedKinds(t *testing.T) {
	var programs, translations, answers []string
	for seed := range *agreementPrograms / 20 {
		program := (&shapes{Rand: rand.New(rand.NewPCG(seed, 0))}).matcher(seed%2 == 0)
		answer := runAt(t, cases.Place{Lang: "meta"}, program.rung)
		for _, strategy := range []string{"reference", "name", "need"} {
			if other := runAt(t, cases.Place{Lang: "meta", Strategy: strategy}, program.rung); other != answer {
				t.Errorf("%s\nby value: %v\nby %s: %v", program.rung, answer, strategy, other)
			}
		}
		programs, translations, answers = append(programs, program.rung), append(translations, program.racket), append(answers, answer.Value)
	}
	if taken := strings.Count(strings.Join(answers, ""), "])"); taken < 8*len(programs) {
		t.Errorf("arms take only %d values in %d programs", taken, len(programs))
	}
	racketAgrees(t, racketMeta, programs, translations, answers)
}
