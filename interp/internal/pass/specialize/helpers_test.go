package specialize_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize"
	"github.com/rung/rung/interp/internal/teach/cases"
)

func parse(program string) *syntax.Program { return syntax.Parse(source.Decode(program)) }

// residualOf specialises a program and prints the result, as the command does.
func residualOf(program string) (string, []specialize.Note) {
	tree := parse(program)
	result := specialize.Program(tree, specialize.Options{})
	text, _ := core.LayoutSugared(result.Program)
	return syntax.Preamble(tree) + text, result.Notes
}

// outcome is how a run on the machine ends.
type outcome struct {
	cases.Answer
	steps int64
}

// expanded is a program without its sugar, apart from the lines that must stay in front of it.
func expanded(program string) (preamble, body string) {
	tree := parse(program)
	return syntax.Preamble(tree), core.Text(core.Expand(tree, core.Options{}))
}

func runApplied(program, arguments string, maxSteps int64) outcome {
	return run(calledBy("□ "+arguments, program), maxSteps)
}

// calledBy puts a program in place of the □ in another.
func calledBy(caller, program string) string {
	preamble, body := expanded(program)
	return preamble + strings.Replace(caller, "□", "("+body+")", 1)
}

func run(program string, maxSteps int64) (result outcome) {
	tree := parse(program)
	expr := core.Expand(tree, core.Options{})
	m := machine.New(expr, machine.Options{Semantics: rungs.Default, Meta: tree.Meta, Limits: fault.Limits{Steps: maxSteps, Memory: fault.DefaultMemory}})
	if raised := fault.Catch(func() { result.Value = value.Show(expr.Span(), m.Run()) }); raised != nil {
		result.Kind = string(raised.Kind)
	}
	result.Output, result.steps = m.Output(), m.Steps()
	return result
}

// tokensOf splits a residual as the cases count it: parentheses and data declarations aside, with `"` for a string and π for a projection.
func tokensOf(t testing.TB, program string) (tokens []string) {
	t.Helper()
	program = strings.TrimPrefix(program, syntax.Preamble(parse(program)))
	inWord := func(r rune) bool {
		return r != 'λ' && r != 'π' && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\'')
	}
	for text := []rune(program); len(text) > 0; {
		end := 1
		switch first := text[0]; {
		case first == '"':
			for ; text[end] != '"'; end++ {
				if text[end] == '\\' {
					end++
				}
			}
			tokens, end = append(tokens, `"`), end+1
		case first == 'π' || inWord(first):
			for end < len(text) && inWord(text[end]) {
				end++
			}
			word := string(text[:end])
			if first == 'π' {
				word = "π"
			}
			tokens = append(tokens, word)
		case !unicode.IsSpace(first) && first != '(' && first != ')':
			if len(text) > 1 && strings.Contains(" == != <= >= := ++ && || -> :: ", " "+string(text[:2])+" ") {
				end = 2
			}
			tokens = append(tokens, string(text[:end]))
		}
		text = text[end:]
	}
	return tokens
}
