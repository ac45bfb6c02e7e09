package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// asksForOutput looks at the program as well as the answer, so that asking does not give the answer away.
func (t *task) asksForOutput() bool {
	return t.prints || t.claims != nil && t.claims[0].output != "" || t.options.Command == "run" && t.uses(t.program, syntax.Print)
}

func (t trial) predict(typed, output string) verdict {
	prediction := parseAnswer(typed)
	if prediction.ending() == "" {
		return wrong("lesson.no-prediction")
	}
	if t.handout {
		return recorded()
	}
	run := t.run(t.program, t.semantics[0])
	prediction = t.understand(prediction, run)
	prediction.output += output
	if t.foresees(prediction, run) {
		return right("lesson.predicted").showing(run)
	}
	for _, rival := range rivalsOf(t.semantics[0]) {
		if other := t.run(t.program, rival.semantics); !neverRan(other) && t.foresees(prediction, other) {
			if t.endsAs(run, prediction) {
				return wrong("lesson.rival-prints", rival.name)
			}
			if prediction.fails {
				return wrong("lesson.rival-fails", rival.name)
			}
			return wrong("lesson.rival-gives", brief(prediction.result), rival.name)
		}
	}
	switch {
	case t.endsAs(run, prediction):
		return wrong("lesson.wrong-output")
	case prediction.fails && run.ErrorKind != "":
		return wrong("lesson.wrong-error")
	case prediction.fails:
		return wrong("lesson.no-error")
	case t.sameTerm(".<"+prediction.result+">.", run.Result):
		return wrong("lesson.needs-brackets")
	case strconv.Quote(prediction.result) == run.Result:
		return wrong("lesson.needs-quotes")
	case t.options.As == "" && !strings.Contains(prediction.result, "<function>") && t.parse(prediction.result) == nil:
		return wrong("lesson.unreadable-prediction", brief(prediction.result))
	}
	return wrong("lesson.wrong-result", brief(prediction.result))
}

// understand reads a prediction as an error if it names one, or is the message of the run's error.
// A constructor may be called Error or Limit, so a prediction that is the run's result is taken as that.
func (t trial) understand(prediction answer, run wire.TaskRun) answer {
	if literal := (answer{result: prediction.text}); t.endsAs(run, literal) {
		return literal
	}
	if prediction.fails {
		return prediction
	}
	if kind, isError := readErrorName(prediction.result); isError {
		return answer{fails: true, errorKind: kind, output: prediction.output}
	}
	// The program's own message is left out: `error 3` does not give 3.
	if run.ErrorKind != "" && fault.Kind(run.ErrorKind) != fault.User {
		for _, t.language = range message.Languages {
			if gistOf(plain(prediction.result)) == gistOf(plain(t.run(t.program, t.semantics[0]).Message)) {
				return answer{fails: true, errorKind: run.ErrorKind, output: prediction.output}
			}
		}
	}
	return prediction
}

func (t trial) foresees(prediction answer, run wire.TaskRun) bool {
	return t.endsAs(run, prediction) && (!t.asksForOutput() || t.sameOutput(prediction.output, run.Output))
}

// rival is a semantics that a student may have had in mind, named by how it differs from the exercise's.
type rival struct {
	semantics string
	name      message.Message
}

// neighbours are the rungs that differ from a staging rung in something other than scope and strategy.
var neighbours = map[string]string{"staged": "lex", "twolevel": "letins", "letins": "twolevel", "full": "letins"}

// rivalsOf lists the other semantics, those that differ least first.
func rivalsOf(semantics string) []rival {
	chosen, _ := rungs.Choose(semantics)
	others := chosen.Rung.Variants()
	if len(others) == 1 {
		others = rungs.Full.Variants()
	}
	var near, far []rival
	for _, choice := range others {
		switch own, other := chosen.Semantics, choice.Semantics; {
		case other == own:
		case other.Strategy == own.Strategy:
			near = slices.Insert(near, 0, rival{choice.Variant(), scopeName(other)})
		case other.Scope == own.Scope:
			near = append(near, rival{choice.Variant(), strategyName(other)})
		default:
			far = append(far, rival{choice.Variant(), semanticsName(choice.Variant())})
		}
	}
	if rung, ok := neighbours[semantics]; ok {
		near = slices.Insert(near, 0, rival{rung, message.New("lesson.the-rung", rung)})
	}
	return append(near, far...)
}
