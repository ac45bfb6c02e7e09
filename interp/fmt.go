package interp

import (
	"strings"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/term"
	"github.com/rung/rung/interp/internal/pass/transform"
)

// format lays out the program, or writes it as a term. Laying out needs only a program that parses.
func (j *job) format() {
	checkChoice("as", j.As, "rung", string(term.Haskell), string(term.OCaml))
	j.Arguments = ""
	if j.As != "" && j.As != "rung" {
		p := j.load()
		// A term has no strategy, so letrec must stay what it is under all of them.
		// Nor has it a #lang line, so only the request can say that it is for a two-level rung.
		twoLevel := j.Lang != "" && p.rung.TwoLevel()
		written := term.Write(core.Tree(core.Expand(p.tree, core.Options{KeepLetRec: true})), term.Language(j.As), twoLevel)
		j.response.Program = &written
		return
	}
	checkSemantics(j.Lang, j.Scope, j.Strategy)
	tree := j.parse()
	if j.From != "" {
		tree = &syntax.Program{Lang: tree.Lang, Body: tree.Body, Meta: tree.Meta} // a term's own layout says nothing of the program's
	}
	formatted := syntax.Format(tree, j.ASCII)
	j.response.Program = &formatted
}

// desugar writes the expansion, with a #lang line if the program has one.
func (j *job) desugar() {
	p := j.load()
	expansion := &syntax.Program{Body: core.Tree(p.expr), Meta: p.tree.Meta}
	if expansion.Meta {
		expansion.Types = p.tree.Types
	}
	if p.tree.Lang != nil {
		expansion.Lang = &syntax.Node{Form: syntax.Name, Text: p.rung.Name}
		if strings.Contains(langOf(p.tree, j.Lang), "/") {
			expansion.Lang.Text = rungs.Choice{Rung: p.rung, Semantics: p.semantics}.Variant()
		}
	}
	var origins transform.Origins
	formatted := syntax.FormatMapped(expansion, j.ASCII, origins.Add)
	j.response.Program = &formatted
	if j.Detail {
		j.response.Transformation = &Transformation{Stages: []Stage{stageOf(source.Decode(formatted), origins.Sorted(), j.place)}}
	}
}
