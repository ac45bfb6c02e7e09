package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// asksForOutput looks at the program as well as the answer, so that asking does not give the answer away.
func (t *task) asksForOutput() bool {
	return t.claims[0].output != "" || t.options.Command == "run" && prints(t.program)
}

func (t trial) predict(typed, output string) verdict {
	prediction := parseAnswer(typed)
	if prediction.ending() == "" {
		return wrong("lesson.no-prediction")
	}
	prediction.output += output
	run := t.run(t.program, t.semantics[0])
	if t.foresees(prediction, run) {
		return right("lesson.predicted").showing(run)
	}
	for _, rival := range rivalsOf(t.semantics[0]) {
		if other := t.run(t.program, rival.semantics); !neverRan(other) && t.foresees(prediction, other) {
			if t.endsAs(run, prediction) {
				return wrong("lesson.rival-prints", rival.name)
			}
			return wrong("lesson.rival-gives", brief(prediction.ending()), rival.name)
		}
	}
	switch {
	case t.endsAs(run, prediction):
		return wrong("lesson.wrong-output")
	case prediction.fails && run.ErrorKind != "":
		return wrong("lesson.wrong-error")
	case prediction.fails:
		return wrong("lesson.no-error")
	case sameTerm(".<"+prediction.result+">.", run.Result):
		return wrong("lesson.needs-brackets")
	case strconv.Quote(prediction.result) == run.Result:
		return wrong("lesson.needs-quotes")
	case t.options.As == "" && !strings.Contains(prediction.result, "<function>") && parse(prediction.result) == nil:
		return wrong("lesson.unreadable-prediction", brief(prediction.result))
	}
	return wrong("lesson.wrong-result", brief(prediction.result))
}

func (t trial) foresees(prediction answer, run wire.TaskRun) bool {
	return t.endsAs(run, prediction) && (!t.asksForOutput() || sameOutput(prediction.output, run.Output))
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
	own := meaningOf(semantics)
	var near, far []rival
	for _, other := range rungs.AllSemantics {
		scope, strategy := message.New("lesson.scope."+string(other.Scope)), message.New("lesson.strategy."+string(other.Strategy))
		switch {
		case other == own:
		case other.Strategy == own.Strategy:
			near = slices.Insert(near, 0, rival{other.String(), scope})
		case other.Scope == own.Scope:
			near = append(near, rival{other.String(), strategy})
		default:
			far = append(far, rival{other.String(), message.New("lesson.scope-and-strategy", scope, strategy)})
		}
	}
	if rung, ok := neighbours[semantics]; ok {
		near = slices.Insert(near, 0, rival{rung, message.New("lesson.the-rung", rung)})
	}
	return append(near, far...)
}

func meaningOf(semantics string) rungs.Semantics {
	if rung, isRung := rungs.Find(semantics); isRung {
		return rung.Semantics
	}
	scope, strategy, _ := strings.Cut(semantics, "/")
	return rungs.Semantics{Scope: rungs.Scope(scope), Strategy: rungs.Strategy(strategy)}
}
