// Package names answers an editor's questions about a program that may be half typed:
// which names are in scope at a place, where one is defined, and which arms a case lacks.
package names

import (
	"iter"
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

const (
	mostCompletions = 200
	// How many characters of a line are shown.
	definitionWidth = 80
	parametersWidth = 32
)

// Text is a text with its scopes.
type Text struct {
	file *source.File
	outline
	// library is in scope around the text.
	library []wire.Name
}

// Read finds the scopes of any text.
func Read(file *source.File, library []wire.Name) *Text {
	isConstructor := map[string]bool{}
	for _, name := range library {
		isConstructor[name.Name] = syntax.IsCapitalised(name.Name)
	}
	return &Text{file, read(syntax.Scan(file), isConstructor), library}
}

// At describes the word at an offset. Under dynamic scope the text does not tell what a variable means.
func (t *Text) At(offset int32, isLexical bool) wire.Names {
	// i is the word that the offset touches or else the token before it, which may be -1.
	i, _ := slices.BinarySearchFunc(t.tokens, offset+1, func(token syntax.Token, after int32) int { return int(token.Start - after) })
	if i--; i > 0 && !t.tokens[i].IsWord && t.tokens[i-1].End == offset {
		i--
	}
	word, here := source.Span{Start: offset, End: offset}, site{scope: &scope{}}
	if i >= 0 {
		here = t.sites[i]
		if t.tokens[i].IsWord && offset <= t.tokens[i].End {
			word = t.tokens[i].Span
		} else if here.role == inDeclaration && t.file.Line(offset) > t.file.Line(t.tokens[i].Start) {
			here.role = inExpression
		}
	}
	answer := wire.Names{Word: t.file.Place(word)}
	if here.role == inDeclaration {
		return answer
	}
	whole, typed := syntax.Plain(t.file.Slice(word)), syntax.Plain(t.file.Text[word.Start:offset])
	answer.IsWhole = slices.Contains(syntax.Reserved(), typed)
	for name, describe := range t.visible(here.scope) {
		if name == whole && (isLexical || t.isConstructor[name]) {
			answer.Meaning = new(describe())
		}
		// In a pattern a variable is new, so only a constructor can be completed.
		if here.role == inPattern && (!t.isConstructor[name] || typed != "" && !syntax.IsCapitalised(typed)) {
			continue
		}
		answer.IsWhole = answer.IsWhole || name == typed
		if len(answer.Completions) < mostCompletions && strings.Contains(strings.ToLower(name), strings.ToLower(typed)) {
			answer.Completions = append(answer.Completions, describe())
		}
	}
	return answer
}

// visible lists the names in scope, the nearest first, each with a way to describe it.
func (t *Text) visible(innermost *scope) iter.Seq2[string, func() wire.Name] {
	return func(yield func(string, func() wire.Name) bool) {
		var definitions []*definition
		for s := innermost; s != nil; s = s.outer {
			definitions = append(definitions, s.variables...)
		}
		library := t.library
		if innermost.inQuote {
			library = nil
		} else {
			definitions = append(definitions, t.constructors...)
		}
		seen := map[string]bool{"_": true}
		offer := func(name string, describe func() wire.Name) bool {
			isHidden := seen[name]
			seen[name] = true
			return isHidden || yield(name, describe)
		}
		for _, d := range definitions {
			if !offer(d.Text, func() wire.Name { return t.describe(d) }) {
				return
			}
		}
		for _, name := range library {
			if !offer(name.Name, func() wire.Name { return name }) {
				return
			}
		}
	}
}

func (t *Text) describe(d *definition) wire.Name {
	line, cut := t.file.LineAt(d.Start), ""
	if t.file.Column(d.End) > definitionWidth {
		line.Start, cut = d.Start, "… "
	}
	name := wire.Name{
		Name: d.Text, Parameters: t.file.Clip(d.parameters, parametersWidth), Place: t.file.Place(d.Span),
		Definition: cut + strings.TrimSpace(t.file.Clip(line, definitionWidth)),
	}
	if d.hasHelp {
		name.Help = t.commentAbove(d.Start)
	}
	return name
}

// commentAbove joins the `--` lines just above the line of an offset.
func (t *Text) commentAbove(offset int32) string {
	const mostLines = 12
	var lines []string
	for line := t.file.LineAt(offset); line.Start > 0 && len(lines) < mostLines; {
		line = t.file.LineAt(line.Start - 1)
		comment, isComment := strings.CutPrefix(strings.TrimSpace(t.file.Clip(line, 2*definitionWidth)), "--")
		if !isComment {
			break
		}
		lines = append(lines, strings.TrimSpace(comment))
	}
	slices.Reverse(lines)
	return strings.Join(lines, " ")
}
