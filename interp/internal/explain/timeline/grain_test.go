package timeline

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var writtenPrograms = flag.Uint64("written", 120, "how many random programs are stepped as written")

func TestEachWrittenStateIsAMachineState(t *testing.T) {
	for seed := range *writtenPrograms {
		text, lang, semantics := generate.Program(seed, generate.All), "full", rungs.AllSemantics[seed/3%8]
		if seed%3 == 0 {
			text, lang, semantics.Scope = generate.Program(seed, generate.Of("meta")), "meta", rungs.Lexical
		}
		if flaw := writtenFlaw(text, lang, semantics, seed); flaw != "" {
			t.Fatalf("on %s under %s,\n%s\n%s", lang, semantics, text, flaw)
		}
	}
}

// writtenFlaw goes through a run at the written grain, beside another machine at the lecture's.
func writtenFlaw(text, lang string, semantics rungs.Semantics, seed uint64) string {
	tree := syntax.ParseAs(source.Decode(text), lang)
	program := core.Expand(tree, core.Options{KeepLetRec: semantics.Strategy.Delays()})
	limits := fault.Limits{Steps: 200 + int64(seed%200), Memory: fault.DefaultMemory}
	options := machine.Options{Semantics: semantics, Meta: tree.Meta, Limits: limits}
	lecture, grain := New(program, options, func(value.Value) {}), New(program, options, func(value.Value) {}).AsWritten(tree)

	var states []wire.State
	for step, printed := int64(0), 0; step <= lecture.Steps; step++ {
		step = grain.From(step)
		state := grain.State(step, tree.File.Place, message.English)
		if flaw := stateFlaw(state, lecture.State(step, tree.File.Place, message.English), printed, tree); flaw != "" {
			return fmt.Sprintf("step %d (%s): %s", step, state.Sentence, flaw)
		}
		states, printed = append(states, state), state.OutputBytes
	}
	for i, state := range slices.Backward(states[1:]) {
		if before := grain.Before(state.Step); before != states[i].Step {
			return fmt.Sprintf("back from step %d is %d, not %d", state.Step, before, states[i].Step)
		}
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for range 5 {
		state := states[random.IntN(len(states))]
		if again := grain.State(state.Step, tree.File.Place, message.English); !reflect.DeepEqual(again, state) {
			return fmt.Sprintf("step %d depends on how it was reached", state.Step)
		}
		for _, to := range []int64{grain.Over(state.Step), grain.Out(state.Step)} {
			if to <= state.Step && !state.Last || !slices.ContainsFunc(states, func(s wire.State) bool { return s.Step == to }) {
				return fmt.Sprintf("Over or Out goes from step %d to %d", state.Step, to)
			}
		}
	}
	return ""
}

var madeUpName = regexp.MustCompile(`\b_[a-z]+[0-9]*\b`)

func stateFlaw(written, lecture wire.State, printedBefore int, tree *syntax.Program) string {
	if written.Rule != lecture.Rule || written.Last != lecture.Last || written.OutputBytes != lecture.OutputBytes || written.Printed != lecture.Printed {
		return "the machine took another step"
	}
	if written.OutputBytes > printedBefore && written.Printed == "" {
		return "something was printed between two moves"
	}
	if len(written.Parts) == 0 || message.Has(written.Parts[0].Text) {
		return "there is no sentence"
	}
	whole, _ := json.Marshal(written)
	for _, name := range madeUpName.FindAllString(string(whole), -1) {
		if !tree.Names[name] && written.Rule != "error" {
			return "the expansion's " + name + " shows in " + string(whole)
		}
	}
	listed := map[int64]wire.Box{0: {}}
	for _, box := range written.Boxes {
		if _, twice := listed[box.ID]; twice {
			return "two boxes have one id"
		}
		listed[box.ID] = box
	}
	for _, box := range written.Boxes {
		for _, row := range box.Rows {
			if slices.ContainsFunc(row.Value, func(piece wire.Piece) bool { _, ok := listed[piece.Box]; return !ok }) {
				return row.Name + " leads to a box that is not listed"
			}
		}
	}
	return rowFlaw(listed[written.Environment], lecture)
}

// rowFlaw compares the numbers in the current call's rows with those that the lecture's environments have.
func rowFlaw(current wire.Box, lecture wire.State) string {
	isNumber := func(text string) bool { _, err := strconv.Atoi(text); return err == nil }
	var chain []wire.Box
	for id := lecture.Environment; id >= current.ID; id = *chain[len(chain)-1].Environment {
		i := slices.IndexFunc(lecture.Boxes, func(box wire.Box) bool { return box.ID == id })
		if i < 0 {
			return ""
		}
		chain = append(chain, lecture.Boxes[i])
	}
	if len(chain) == 0 || chain[len(chain)-1].ID != current.ID {
		return "" // The step was the library's, or its value is on the way to another environment.
	}
	rows := current.Rows
	for _, env := range chain {
		if len(rows) == 0 || env.Label != rows[len(rows)-1].Name {
			continue
		}
		has, shows := env.Slots[0].Text, rows[len(rows)-1].Value[0].Text
		if rows = rows[:len(rows)-1]; isNumber(has) && isNumber(shows) && has != shows {
			return fmt.Sprintf("%s is %s, and %s in the machine", env.Label, shows, has)
		}
	}
	return ""
}
