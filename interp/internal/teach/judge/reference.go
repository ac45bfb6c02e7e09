package judge

import (
	"iter"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/ladder"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// reference is one of the lecture's interpreters, or the machine under a scope and a strategy.
type reference struct {
	rungs.Choice
	name string
}

var evaluators = ladder.Evaluators()

// references lists the lecture's rungs, and then the pairs.
func references() (all []reference) {
	for _, rung := range rungs.All {
		if _, taught := evaluators[rung.Name]; taught {
			all = append(all, reference{rungs.Choice{Rung: rung, Semantics: rung.Semantics}, rung.Name})
		}
	}
	for _, pair := range rungs.Full.Variants() {
		all = append(all, reference{pair, pair.Variant()})
	}
	return all
}

// References names all that an interpreter can be judged against.
func References() (names []string) {
	for _, r := range references() {
		names = append(names, r.name)
	}
	return names
}

func referenceNamed(name string) reference {
	chosen, _ := rungs.Choose(name)
	for _, r := range references() {
		if r.Choice == chosen {
			return reference{chosen, name}
		}
	}
	refusal := usage("judge.no-reference", name, rungs.List(References()))
	if near := rungs.Nearest(name); near != "" && chosen.Rung.Name == "" {
		panic(refusal.WithHint("hint.near", near))
	}
	panic(refusal)
}

// trial is a program and what the reference makes of it.
type trial struct {
	program  *term
	expected Outcome
	steps    int64
}

const (
	// referenceSteps is where a program is given up as one that may never end.
	referenceSteps = 1000
	// stringWork lets a program join, compare and print short strings. Any other may do no such
	// work at all, so that its integers fit in the 64 bits that other languages have.
	stringWork = 1000
)

// try fails if the program has no outcome that every right interpreter must share.
func (r reference) try(program *term) (tried trial, ok bool) {
	outcome, steps := r.run(program, program.uses&setOf(text, concatenate, printing) != 0)
	if outcome.wasCut() || strings.Contains(outcome.output, opaque) || strings.Contains(outcome.output, "nil") {
		return tried, false
	}
	// Only a jump out of a later operand can show whether an earlier one had been checked.
	if outcome.hasValue() && program.uses&setOf(abort, shift, callcc) != 0 {
		if early, _ := r.run(r.checkedEarly(program), true); !(language{formSet: allForms}).agrees(outcome, early) {
			return tried, false
		}
	}
	return trial{program, outcome, steps}, true
}

func (r reference) run(program *term, withStrings bool) (outcome Outcome, steps int64) {
	e := program.core(r.Rung.KeepsLetRec(r.Semantics))
	limits := fault.Limits{Steps: referenceSteps, Work: stringWork}
	var work int64
	var v value.Value
	if r.Rung.OnMachine() {
		m := machine.New(e, machine.Options{Semantics: r.Semantics, Limits: limits})
		outcome.Error = fault.Catch(func() { v = m.Run() })
		outcome.output, steps, work = m.Output(), m.Steps(), m.Work()
	} else {
		meter := fault.NewMeter(limits)
		outcome.Error = fault.Catch(func() { v = evaluators[r.Rung.Name].Run(e, meter, nil) })
		outcome.output, steps, work = meter.Output(), meter.Taken(), meter.Spent()
	}
	if outcome.Error == nil {
		outcome.result = resultOf(v)
		if outcome.shown = outcome.result; v.Kind() == value.NilKind {
			outcome.shown = "nil"
		}
	}
	_, isHuge := v.(value.Big)
	tooLong := len(outcome.output)+len(outcome.result) >= longestText || strings.Contains(outcome.result, "…")
	if isHuge || tooLong || work > 0 && !withStrings || outcome.Error != nil && outcome.Error.Kind == fault.Limit {
		return Outcome{cut: fault.TooManySteps(source.Span{}, referenceSteps).Message}, steps
	}
	return outcome, steps
}

// checkedEarly is the program with each first operand checked before the second runs.
func (r reference) checkedEarly(t *term) *term {
	for i, part := range t.parts {
		t = t.with(i, r.checkedEarly(part))
	}
	switch strict := !r.Semantics.Strategy.Delays(); {
	case t.form.takesIntegers():
		return t.with(0, node(add, t.parts[0], literal(0)))
	case t.form == assign && strict:
		return node(sequence, named(variable, t.name), t)
	case t.form == apply && strict:
		callee := named(variable, "callee")
		isFunction := node(equal, node(concatenate, named(text, ""), callee), named(text, opaque))
		return named(let, callee.name, t.parts[0], node(conditional, isFunction, t.with(0, callee), node(failing, callee)))
	}
	return t
}

// runsOnInAnotherOrder reports whether a program may never end if operators, calls or both go from right to left.
// Where the reference fails first, that is all that the order can change in a language without effects.
func (r reference) runsOnInAnotherOrder(program *term) bool {
	calls := setOf(apply)
	if r.Semantics.Strategy.Delays() {
		calls = 0
	}
	return slices.ContainsFunc([]formSet{calls, allForms &^ setOf(apply), allForms&^setOf(apply) | calls}, func(mirrored formSet) bool {
		outcome, _ := r.run(rightToLeft(program, mirrored), true)
		return outcome.wasCut()
	})
}

// rightToLeft is the program with the second operand of these calls and operators evaluated first. Its value may be another.
func rightToLeft(t *term, mirrored formSet) *term {
	for i, part := range t.parts {
		t = t.with(i, rightToLeft(part, mirrored))
	}
	switch {
	case !mirrored.has(t.form):
	case t.form == apply:
		return named(let, "argument", t.parts[1], t.with(1, named(variable, "argument")))
	case t.form.takesIntegers():
		return node(t.form, t.parts[1], t.parts[0])
	}
	return t
}

// rival is a reference as the subject of a search, for telling two apart.
type rival struct {
	reference
	noErrors bool
}

func (r rival) outcomes(trials iter.Seq[trial]) iter.Seq2[trial, Outcome] {
	return func(yield func(trial, Outcome) bool) {
		for t := range trials {
			if own, ok := r.try(t.program); ok && (own.expected.hasValue() || !r.noErrors) && !yield(t, own.expected) {
				return
			}
		}
	}
}

func usage(id string, args ...any) *fault.Error {
	return fault.New(fault.Usage, source.Span{}, id, args...)
}
