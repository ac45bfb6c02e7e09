package interp

import "github.com/rung/rung/interp/internal/lang/syntax"

// stages tells a staged program's static parts from its dynamic ones, and runs
// neither. The answer for a plain program has no Staging.
func (j *job) stages() {
	p := j.load()
	staged := p.rung.Name == "staged"
	syntax.Walk(p.tree.Body, func(n *syntax.Node) bool {
		staged = staged || n.Form == syntax.Bracket || n.Form == syntax.Lift || n.Form == syntax.Run
		return !staged
	})
	if staged {
		j.describeStages(stagesOf(p))
	}
}
