package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
)

// answer is how an author or a student says that a program ends:
// `RESULT` or `error [KIND]`, and then `after "OUTPUT"` if it prints.
type answer struct {
	text      string // as written
	result    string
	fails     bool
	errorKind string // empty for any
	output    string
	// statesOutput says that the output is part of the answer, even if it is empty.
	statesOutput bool
}

var errorKinds = []fault.Kind{
	fault.Syntax, fault.Rung, fault.Unbound, fault.Type, fault.Division, fault.Match, fault.User, fault.Stage, fault.Limit,
}

func parseAnswer(text string) answer {
	a := answer{text: strings.TrimSpace(text)}
	a.result = a.text
	if ending, quoted, found := cutOutsideStrings(a.text, ` after "`); found {
		if output, err := strconv.Unquote(`"` + quoted); err == nil {
			a.result, a.output, a.statesOutput = strings.TrimSpace(ending), output, true
		}
	}
	first, kind, _ := strings.Cut(strings.ToLower(plain(a.result)), " ")
	if first == "error" && (kind == "" || slices.Contains(errorKinds, fault.Kind(kind))) {
		a.result, a.fails, a.errorKind = "", true, kind
	}
	return a
}

// answerOf writes down how a run ended.
func answerOf(run wire.TaskRun) answer {
	a := answer{result: run.Result, fails: run.ErrorKind != "", errorKind: run.ErrorKind, output: run.Output}
	a.text = brief(a.ending())
	if a.output != "" {
		a.text += " after " + strconv.Quote(clip(a.output, 300))
	}
	return a
}

// ending is the answer without its output.
func (a answer) ending() string {
	if a.fails {
		return strings.TrimSpace("error " + a.errorKind)
	}
	return a.result
}

func (t *task) endsAs(run wire.TaskRun, a answer) bool {
	if a.fails || run.ErrorKind != "" {
		return a.fails && slices.Contains(errorKinds, fault.Kind(run.ErrorKind)) && (a.errorKind == "" || a.errorKind == run.ErrorKind)
	}
	if t.options.Command == "fmt" || t.options.As != "" {
		return plain(a.result) == plain(run.Result)
	}
	// Reading expands sugar, which must not make a program its own expansion.
	if t.options.Command == "desugar" && t.hasSugar(a.result) {
		return false
	}
	return t.sameTerm(a.result, run.Result) || run.Readable != "" && t.sameTerm(a.result, run.Readable)
}

// meets reports whether a run is what an author said that it would be.
func (t *task) meets(run wire.TaskRun, a answer) bool {
	return t.endsAs(run, a) && run.Output == a.output
}

// sameOutput is lenient about layout, as what a student types needs.
func (t *task) sameOutput(typed, printed string) bool {
	lines := func(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }
	return plain(typed) == plain(printed) || slices.EqualFunc(lines(typed), lines(printed), t.sameTerm)
}

// differ reports whether a student could tell two runs apart.
func (t *task) differ(a, b wire.TaskRun) bool {
	if wasCut(a) && wasCut(b) {
		// How far each got before the limit depends only on how its steps are counted.
		return !strings.HasPrefix(a.Output, b.Output) && !strings.HasPrefix(b.Output, a.Output)
	}
	return a.ErrorKind != b.ErrorKind || a.Output != b.Output || !t.sameTerm(a.Result, b.Result)
}

// neverRan reports whether a program was refused, which says nothing about a semantics.
func neverRan(run wire.TaskRun) bool {
	kind := fault.Kind(run.ErrorKind)
	return kind == fault.Syntax || kind == fault.Rung || kind != "" && !slices.Contains(errorKinds, kind)
}

func wasCut(run wire.TaskRun) bool { return fault.Kind(run.ErrorKind) == fault.Limit }
