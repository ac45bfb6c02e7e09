// Package program is a program as the page holds it: its text, and the semantics chosen for it.
package program

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp"
)

// Program is a text and its semantics. An empty choice is the default.
// What a #lang line in the text names comes first: see Settled.
type Program struct {
	Text     string `json:"text"`
	Lang     string `json:"lang,omitempty"`
	Scope    string `json:"scope,omitempty"`
	Strategy string `json:"strategy,omitempty"`
}

// LangLine is the name after #lang, or "" if the text has no such line.
func (p Program) LangLine() string {
	start, end := findLangName(p.Text)
	return withoutBlanks(p.Text[start:end])
}

// Settled returns the program with the choices that its #lang line makes.
// A line that names only a rung leaves the scope and the strategy open.
func (p Program) Settled() Program {
	switch line := p.LangLine(); {
	case slices.Contains(Rungs, line):
		p.Lang = line
	case slices.Contains(Names(), line):
		rung, scope, strategy := split(line)
		p.Lang, p.Scope, p.Strategy = rung, cmp.Or(scope, p.Scope), strategy
	}
	return p
}

// Rung is the rung on which the program runs.
func (p Program) Rung() string { return cmp.Or(p.Settled().Lang, Full) }

// Semantics names the semantics as a comparison does: "dyn", "lexical/value" or "meta/need".
func (p Program) Semantics() string {
	p = p.Settled()
	return join(p.Lang, p.Scope, p.Strategy)
}

// Under returns the program under other semantics. A #lang line is
// rewritten, so that the text and the pickers never disagree.
func (p Program) Under(semantics string) Program {
	p.Lang, p.Scope, p.Strategy = split(semantics)
	return p.withLine(shortest(semantics))
}

func (p Program) withLine(name string) Program {
	if start, end := findLangName(p.Text); start < end {
		p.Text = p.Text[:start] + name + p.Text[end:]
	}
	return p
}

// Overridden returns the program under a link's lang, scope and strategy, any of which may be "".
// As on the command line, lang replaces all three. A #lang line is rewritten only if it disagrees.
func (p Program) Overridden(lang, scope, strategy string) Program {
	p = p.Settled()
	if lang != "" {
		p.Lang, p.Scope, p.Strategy = split(lang)
	}
	p.Scope, p.Strategy = cmp.Or(scope, p.Scope), cmp.Or(strategy, p.Strategy)
	wanted := join(p.Lang, p.Scope, p.Strategy)
	if isWrong := !slices.Contains(Names(), p.LangLine()); p.Semantics() != wanted || isWrong && lang != "" {
		return p.withLine(shortest(wanted))
	}
	return p
}

// WithText returns the program after an edit. If that made a #lang line name something else, the line decides all.
func (p Program) WithText(text string) Program {
	edited := p.Settled()
	edited.Text = text
	if line := edited.LangLine(); line != p.LangLine() && slices.Contains(Names(), line) {
		return Program{Text: text}.Settled()
	}
	return edited
}

// FileText is the text with a #lang line for its semantics, as a file has no other place for them.
func (p Program) FileText() string {
	name := shortest(p.Semantics())
	switch line := p.LangLine(); {
	case slices.Contains(Rungs, line):
		return p.withLine(name).Text
	case line == "" && name != Full:
		return "#lang " + name + "\n" + p.Text
	}
	return p.Text
}

// Request asks for a command on the program, which may be a constructor term.
func (p Program) Request(command string) interp.Request {
	p = p.Settled()
	request := interp.Request{Command: command, Source: p.Text, From: GuessTerm(p.Text), Scope: p.Scope, Strategy: p.Strategy}
	if p.LangLine() == "" { // otherwise the engine reads the line, and reports a wrong one
		request.Lang = p.Lang
	}
	return request
}

// families are the rungs that the sources set against each other.
var families = [][]string{{"dyn", "lex", "name", "need"}, {"twolevel", "letins"}}

// Neighbours are the semantics with which the program is most worth comparing:
// its rung's family, the four strategies of meta, or else the eight.
func (p Program) Neighbours() []string {
	if p.Rung() == Meta {
		return MetaVariants()
	}
	for _, family := range families {
		if slices.Contains(family, p.Rung()) {
			return slices.Clone(family)
		}
	}
	return Pairs()
}
