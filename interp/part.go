package interp

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/explain/timeline"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// part finds the first place where the two semantics in With do different things.
func (j *job) part() {
	limits := j.limits(fault.DefaultCompareSteps)
	limits.OnOutput = nil
	var sides [2]timeline.Side
	if len(j.With) != len(sides) {
		panic(usage("part.needs-two"))
	}
	for i, row := range j.comparedRows() {
		p := j.loadAs(row, "", "")
		needSteps(p)
		if p.tree.Meta != syntax.NamesMeta(strings.TrimSpace(j.With[0])) {
			panic(usage("rung.two-readings"))
		}
		sides[i] = timeline.Side{Name: row, Semantics: p.semantics, Meta: p.tree.Meta}
	}
	parting := timeline.Part(core.Expand(j.tree, core.Options{KeepLetRec: true}), j.file, sides, limits)
	parts := parting.Sentence.Parts(j.language)
	j.response.Parting = &wire.Parting{Found: parting.Found, Steps: parting.Steps, Sentence: message.Join(parts), Parts: parts}
}
