package interp

import (
	"cmp"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/explain/names"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// names tells an editor of the word at the request's Line and Column. The text need not be a program yet.
func (j *job) names() {
	file := source.Decode(j.Source)
	chosen, _ := rungs.Choose(cmp.Or(j.Lang, syntax.LangOf(file))) // a wrong name is for diagnose to report
	scope := chosen.With(rungs.Scope(j.Scope), "").Semantics.Scope
	var library []Name
	if chosen.Rung == rungs.Meta {
		library = names.Library(j.language)
	}
	answer := names.Read(file, library).At(offsetAt(file, j.Line, j.Column), scope != rungs.Dynamic)
	if meaning := answer.Meaning; meaning != nil && meaning.File != "" {
		names.Locate(meaning, j.language)
	}
	j.response.Names = &answer
}

// missingArms is the edit that mends an incomplete case or function. It is nil for any other fault.
func (j *job) missingArms(raised *fault.Error) (edit *Edit) {
	switch raised.Message.ID {
	case "match.missing-arm", "match.missing-clause":
		return names.MissingArms(j.tree, raised.At.Start)
	case "syntax.missing-arm":
		// With another error further on, there is no tree to go by.
		_ = fault.Catch(func() { edit = names.MissingArms(syntax.ParseIncomplete(j.file, j.Lang), raised.At.Start) })
	}
	return edit
}

// offsetAt finds a line and a column. A column past the end of its line is that end.
func offsetAt(file *source.File, line, column int) int32 {
	span := lineSpan(file, line)
	for offset := range file.Slice(span) {
		if column--; column <= 0 {
			return span.Start + int32(offset)
		}
	}
	return max(span.End, 0)
}
