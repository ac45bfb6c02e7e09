package interp

import (
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// expandArguments writes the request's Arguments without sugar. They may use the
// program's constructors, of which generated and residual code know nothing.
func (j *job) expandArguments() {
	typed := j.Arguments
	j.Arguments = ""
	tree := j.parse()
	// nil stands in for the program, and is cut off again.
	tree.Body, j.arguments = &syntax.Node{Form: syntax.Nil}, j.file.Append(typed)
	syntax.ParseArguments(tree, j.arguments)
	lang := rungs.Full.Name
	if tree.Meta {
		lang = rungs.Meta.Name
	}
	expanded, leads := strings.CutPrefix(core.Text(j.prepare(tree, lang, "", "").expr), "nil")
	if !leads { // `&&` or `||` has taken the program into its expansion
		expanded = typed
	}
	j.response.Program = new(strings.TrimSpace(expanded))
}
