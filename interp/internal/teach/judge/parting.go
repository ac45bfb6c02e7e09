package judge

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// Parting is where the student's derivation and the reference's first differ: the index of a call in each.
type Parting struct {
	Yours, Reference int
	Sentence         message.Message
}

// Parting compares the two derivations of Program. A student may order or nest the calls in another way and
// still be right, so it looks first for a call that both make and that ends differently.
func (v *Verdict) Parting(yours, reference *wire.Tree) Parting {
	y, r := callTree(yours.Nodes), callTree(reference.Nodes)
	if y[0].Expression == r[0].Expression && y.returnsValues() {
		if i, j, found := firstToEndDifferently(y, r, 0, 0); found {
			return Parting{i, j, message.New("judge.parting.result", y[i].Expression)}
		}
	}
	own, wanted := y.order(), r.order()
	same := 0
	for same < min(len(own), len(wanted)) && y[own[same]].Expression == r[wanted[same]].Expression {
		same++
	}
	cut := y[0].Unfinished && same == len(own)
	switch {
	case same == 0 || cut || same == len(own) && same == len(wanted):
		return Parting{Sentence: message.New("judge.parting.untold")}
	case same == len(own):
		return Parting{own[same-1], wanted[same], message.New("judge.parting.fewer", v.Against, r[wanted[same]].Expression)}
	case same == len(wanted):
		return Parting{own[same], wanted[same-1], message.New("judge.parting.more", v.Against, y[own[same]].Expression)}
	}
	i, j := own[same], wanted[same]
	return Parting{i, j, message.New("judge.parting.order", y[i].Expression, v.Against, r[j].Expression)}
}

// callTree is a derivation's calls, in the order in which they began.
type callTree []wire.Judgement

// premises has those of all the rounds of a while, whether or not it calls itself for the next.
func (t callTree) premises(parent int) (all []int) {
	for i := parent + 1; i < len(t); i++ {
		switch {
		case t[i].Parent != parent:
		case isLoop(t[i]) && t[i].Expression == t[parent].Expression:
			parent = i
		default:
			all = append(all, i)
		}
	}
	return all
}

// order leaves out the calls that a right interpreter may or may not make: a while's next round, and abort's number.
func (t callTree) order() (all []int) {
	for i, call := range t {
		afterAbort := i > 0 && t[i-1].Expression == "abort "+call.Expression
		if i == 0 || !isLoop(call) && !afterAbort {
			all = append(all, i)
		}
	}
	return all
}

// returnsValues reports whether each call on a literal or a λ just gives that. In continuation-passing style it goes on with the rest.
func (t callTree) returnsValues() bool {
	for i, call := range t {
		literal := readResult(call.Expression)
		isLiteral := strings.Contains(call.Rule, "Const") && literal != opaque
		goesOn := (isLiteral || strings.HasSuffix(call.Rule, "Lam")) && t.premises(i) != nil
		if goesOn || i > 0 && isLiteral && !slices.Contains(readings(call.Result), literal) {
			return false
		}
	}
	return true
}

// firstToEndDifferently pairs the premises of two calls by their terms, and gives the first pair to end that differs.
func firstToEndDifferently(yours, reference callTree, own, wanted int) (i, j int, found bool) {
	unpaired := yours.premises(own)
	for _, premise := range reference.premises(wanted) {
		at := slices.IndexFunc(unpaired, func(i int) bool { return yours[i].Expression == reference[premise].Expression })
		if at < 0 {
			continue
		}
		if i, j, found := firstToEndDifferently(yours, reference, unpaired[at], premise); found {
			return i, j, true
		}
		unpaired = slices.Delete(unpaired, at, at+1)
	}
	a, b := yours[own], reference[wanted]
	if a.Unfinished || a.Failed || b.Failed {
		return own, wanted, !a.Unfinished && a.Failed != b.Failed
	}
	got, expected := readings(a.Result), readings(b.Result)
	agree := slices.ContainsFunc(got, func(reading string) bool { return slices.Contains(expected, reading) })
	return own, wanted, got != nil && expected != nil && !agree && !reference.givesValueOfLoop(wanted)
}

// givesValueOfLoop reports whether a call's value is that of a while, which the slides leave open.
func (t callTree) givesValueOfLoop(call int) bool {
	premises := t.premises(call)
	passesOn := slices.Contains([]string{"Seq", "Let", "If"}, t[call].Rule) && premises != nil
	return isLoop(t[call]) || passesOn && t.givesValueOfLoop(premises[len(premises)-1])
}

func isLoop(call wire.Judgement) bool { return strings.HasSuffix(call.Rule, "While") }

// readings are the values that a call's result may stand for: itself, or the first of `(value, memory)` or of `k(value, memory)`.
func readings(result string) (values []string) {
	values = []string{readResult(result)}
	if before, inside, isPair := strings.Cut(result, "("); isPair && (before == "" || before[0] == 'k') {
		values = append(values, (&lineReader{rest: inside}).value())
	}
	if values = slices.DeleteFunc(values, func(v string) bool { return strings.Contains(v, opaque) }); len(values) == 0 {
		return nil
	}
	return values
}
