package interp

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/explain/hint"
	"github.com/rung/rung/interp/internal/lang/match"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// examine adds the parser's warnings to the response, and those for what else is likely a slip.
func (j *job) examine(tree *syntax.Program, lang string) {
	current := j.chosen(langOf(tree, lang))
	otherTypes := match.OtherTypes(tree, current.Semantics.Scope == rungs.Lexical)
	for _, warning := range otherTypes {
		warning.Hint = hint.For(warning, tree, current)
	}
	j.warn(slices.Concat(tree.Warnings, match.Warnings(tree), otherTypes, hint.Warnings(tree)))
}

// warnOfRun adds the warnings of a run. What a case did take replaces the guess at what it may be given.
func (j *job) warnOfRun(warnings []*fault.Error) {
	for _, warning := range warnings {
		found := *j.report(warning)
		j.response.Warnings = append(slices.DeleteFunc(j.response.Warnings, func(guess Error) bool {
			return guess.Line == found.Line && guess.Column == found.Column && guess.Hint == found.Hint
		}), found)
	}
}

// withOffer gives a parser's error the hint to move to meta, where that rung would take the text.
func (j *job) withOffer(raised *fault.Error, file *source.File, lang string) *fault.Error {
	raised.Hint = hint.ForText(raised, j.chosen(cmp.Or(lang, syntax.LangOf(file))))
	return raised
}

// chosen is a rung under the request's semantics. An unknown one, which is reported elsewhere, counts as full.
func (j *job) chosen(lang string) rungs.Choice {
	choice, known := rungs.Choose(lang)
	if !known {
		choice, _ = rungs.Choose(rungs.Full.Name)
	}
	return choice.With(rungs.Scope(j.Scope), rungs.Strategy(j.Strategy))
}
