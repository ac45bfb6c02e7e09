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
	lexical := j.chosen(langOf(tree, lang)).Semantics.Scope == rungs.Lexical
	j.warn(slices.Concat(tree.Warnings, match.Warnings(tree), match.OtherTypes(tree, lexical), hint.Warnings(tree)))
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
