package interp

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// There are fewer rungs and pairs than letters for their groups.
const mostRows = 26

func (j *job) compare() {
	limits := j.limits(fault.DefaultCompareSteps)
	limits.OnOutput = nil
	rows := j.comparedRows()
	groups := map[outcome]string{}
	for _, row := range rows {
		result := j.runRow(row, limits)
		if seen, ended := outcomeOf(result); ended {
			if groups[seen] == "" {
				groups[seen] = string(rune('A' + len(groups)))
			}
			result.Group = groups[seen]
		} else if result.Error.Kind == internalKind {
			j.response.Error = result.Error // The other rows still run, but the comparison has failed.
		}
		j.response.Results = append(j.response.Results, result)
		if j.OnResult != nil {
			j.OnResult(result)
		}
	}
}

// comparedRows names the rows, and reads the program: an error that keeps every row from reading it is no row's.
func (j *job) comparedRows() (rows []string) {
	if len(j.With) > mostRows {
		panic(usage("compare.too-many", mostRows))
	}
	for _, name := range j.With {
		if _, known := rungs.Choose(strings.TrimSpace(name)); !known {
			panic(usage("compare.unknown", name))
		}
		rows = append(rows, strings.TrimSpace(name))
	}
	if raised := fault.Catch(func() { j.parse() }); raised != nil {
		readsIt := func(row string) bool { return fault.Catch(func() { j.parseFor(row) }) == nil }
		onMeta, below := slices.IndexFunc(rows, syntax.NamesMeta), slices.IndexFunc(rows, func(row string) bool { return !syntax.NamesMeta(row) })
		if (onMeta < 0 || !readsIt(rows[onMeta])) && (below < 0 || !readsIt(rows[below])) {
			panic(raised)
		}
	}
	if rows != nil {
		return rows
	}
	rung := rungs.Full
	if j.tree.Meta {
		rung = rungs.Meta
	}
	for _, choice := range rung.Variants() {
		rows = append(rows, choice.Variant())
	}
	return rows
}

// runRow returns the row's own error in the result. Only a stop ends the whole comparison.
func (j *job) runRow(row string, limits fault.Limits) Result {
	rowJob := *j
	rowJob.response = Response{}
	raised := rowJob.attempt(func(j *job) { j.evaluate(j.loadAs(row, "", ""), limits, nil) })
	if raised != nil && raised.IsStop() {
		panic(raised)
	}
	ran := rowJob.response
	return Result{Semantics: row, Value: ran.Value, Output: ran.Output, Steps: ran.Steps, Error: ran.Error}
}

// outcome is what two rows must share to agree.
type outcome struct{ value, kind, output string }

// outcomeOf reports whether the run reached its end. If it was cut short, nobody knows what it would have done.
func outcomeOf(result Result) (seen outcome, ended bool) {
	if failure := result.Error; failure != nil {
		return outcome{kind: failure.Kind, output: result.Output}, failure.Kind != string(fault.Limit) && failure.Kind != internalKind
	}
	return outcome{value: *result.Value, output: result.Output}, true
}
