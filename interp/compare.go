package interp

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// There are fewer rungs and pairs than letters for their groups.
const mostRows = 26

func (j *job) compare() {
	limits := j.limits(fault.DefaultCompareSteps)
	limits.OnOutput = nil
	rows := comparedRows(j.With)
	j.parse() // A syntax error is the program's, and no row's.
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

// comparedRow is a rung, or the rung full under a scope and a strategy.
type comparedRow struct{ name, lang, scope, strategy string }

func comparedRows(names []string) (rows []comparedRow) {
	var pairs []string
	for _, semantics := range rungs.AllSemantics {
		pairs = append(pairs, semantics.String())
	}
	if len(names) == 0 {
		names = pairs
	}
	if len(names) > mostRows {
		panic(usage("compare.too-many", mostRows))
	}
	for _, name := range names {
		row := comparedRow{name: strings.TrimSpace(name), lang: rungs.Full.Name}
		if slices.Contains(pairs, row.name) {
			row.scope, row.strategy, _ = strings.Cut(row.name, "/")
		} else if row.lang = row.name; !slices.Contains(rungs.Names(), row.lang) {
			panic(usage("compare.unknown", name))
		}
		rows = append(rows, row)
	}
	return rows
}

// runRow returns the row's own error in the result. Only a stop ends the whole comparison.
func (j *job) runRow(row comparedRow, limits fault.Limits) Result {
	rowJob := *j
	rowJob.response = Response{}
	raised := rowJob.attempt(func(j *job) { j.evaluate(j.loadAs(row.lang, row.scope, row.strategy), limits, nil) })
	if raised != nil && raised.IsStop() {
		panic(raised)
	}
	ran := rowJob.response
	return Result{Semantics: row.name, Value: ran.Value, Output: ran.Output, Steps: ran.Steps, Error: ran.Error}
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
