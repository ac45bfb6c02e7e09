//go:build js && wasm

package derive

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// listing shows an evaluator's Go source.
type listing struct {
	card, heading, box ui.Element
	file               string
	lines, marked      []ui.Element
}

func newListing() *listing {
	l := &listing{heading: ui.El("span"), box: ui.Scroller("div#evaluator", ui.Text("derive.source"))}
	ui.Add(l.box, ui.Attr("role", "group"))
	l.card = ui.Card("#evaluator-card", l.heading, l.box)
	return l
}

func (l *listing) load(tree *wire.Tree) {
	if tree.File == l.file {
		return
	}
	l.file, l.lines, l.marked = tree.File, nil, nil
	for line := range strings.Lines(tree.Source) {
		l.lines = append(l.lines, goLine(strings.TrimSuffix(line, "\n")))
	}
	ui.Fill(l.heading, ui.Say("derive.evaluator", tree.Evaluator, path.Base(tree.File)))
	ui.Fill(l.box, l.lines)
}

// mark marks a stretch of lines, counted from 1, or none if it is zero.
func (l *listing) mark(stretch [2]int) {
	for _, line := range l.marked {
		ui.Add(line, ui.Flag("data-marked", false))
	}
	l.marked = l.lines[max(stretch[0]-1, 0):stretch[1]]
	for _, line := range l.marked {
		ui.Add(line, ui.Flag("data-marked", true))
	}
	if len(l.marked) > 0 {
		ui.ScrollTo(l.box, l.marked[0], l.marked[len(l.marked)-1])
	}
}

var goKeywords = strings.Fields("case const else for func if import package range return switch type var")

// goLine sets a line with its indentation as a margin, so that what wraps stays under it.
func goLine(line string) ui.Element {
	text := strings.TrimLeft(line, "\t")
	element := ui.El("div", ui.Attr("style", "--indent:"+strconv.Itoa(len(line)-len(text))))
	code, comment, commented := strings.Cut(text, "//")
	for word := range strings.SplitAfterSeq(code, " ") {
		if slices.Contains(goKeywords, strings.TrimSpace(word)) {
			ui.Add(element, ui.El("span.keyword", word))
		} else {
			ui.Add(element, word)
		}
	}
	if commented {
		ui.Add(element, ui.El("span.muted", "//"+comment))
	}
	return element
}
