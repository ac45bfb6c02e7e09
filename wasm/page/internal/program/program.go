// Package program is a program as the page holds it: its text, and the semantics chosen for it.
package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/interp"
)

// Full is the default rung, and the only one with a choice of scope and strategy.
const Full = "full"

// The choices of the pickers, in the order in which they are taught.
var (
	Rungs = []string{
		"arith", "env", "mem", "control", "cont", "dyn", "lex", "name", "need", "lexmem",
		"staged", "twolevel", "letins", Full,
	}
	Scopes     = []string{"lexical", "dynamic"}
	Strategies = []string{"value", "reference", "name", "need"}
)

// Program is a text and its semantics. An empty choice is the default.
type Program struct {
	Text string `json:"text"`
	// Lang is the picker's rung. A #lang line in the text comes first: see Rung.
	Lang     string `json:"lang,omitempty"`
	Scope    string `json:"scope,omitempty"`
	Strategy string `json:"strategy,omitempty"`
}

// Rung is the rung on which the program runs.
func (p Program) Rung() string {
	if named := p.LangLine(); slices.Contains(Rungs, named) {
		return named
	}
	return cmp.Or(p.Lang, Full)
}

// LangLine is the word after #lang, or "" if the text has no such line.
func (p Program) LangLine() string {
	start, end := findLangName(p.Text)
	return p.Text[start:end]
}

// Semantics names the semantics as a comparison does: a rung, or on full a pair such as "lexical/value".
func (p Program) Semantics() string {
	if rung := p.Rung(); rung != Full {
		return rung
	}
	return cmp.Or(p.Scope, Scopes[0]) + "/" + cmp.Or(p.Strategy, Strategies[0])
}

// Under returns the program under another rung or pair. A #lang line is
// rewritten, so that the text and the picker never disagree.
func (p Program) Under(semantics string) Program {
	p.Lang, p.Scope, p.Strategy = semantics, "", ""
	if scope, strategy, isPair := strings.Cut(semantics, "/"); isPair {
		p.Lang, p.Scope, p.Strategy = Full, scope, strategy
	}
	if start, end := findLangName(p.Text); start < end {
		p.Text = p.Text[:start] + p.Lang + p.Text[end:]
	}
	return p
}

// WithText returns the program after an edit. If that chose another rung, the old one's scope and strategy go.
func (p Program) WithText(text string) Program {
	before := p.Rung()
	p.Text, p.Lang = text, before
	if after := p.Rung(); after != before {
		return Program{Text: text, Lang: after}
	}
	return p
}

// Request asks for a command on the program, which may be a constructor term.
func (p Program) Request(command string) interp.Request {
	request := interp.Request{Command: command, Source: p.Text, From: GuessTerm(p.Text), Scope: p.Scope, Strategy: p.Strategy}
	if p.LangLine() == "" { // otherwise the engine reads the line, and reports a wrong one
		request.Lang = p.Lang
	}
	return request
}

// Pairs lists the eight semantics of full.
func Pairs() []string {
	var pairs []string
	for _, scope := range Scopes {
		for _, strategy := range Strategies {
			pairs = append(pairs, scope+"/"+strategy)
		}
	}
	return pairs
}

// families are the rungs that the sources set against each other.
var families = [][]string{{"dyn", "lex", "name", "need"}, {"twolevel", "letins"}}

// Neighbours are the semantics with which the program is most worth comparing: its rung's family, or else the eight.
func (p Program) Neighbours() []string {
	for _, family := range families {
		if slices.Contains(family, p.Rung()) {
			return slices.Clone(family)
		}
	}
	return Pairs()
}
