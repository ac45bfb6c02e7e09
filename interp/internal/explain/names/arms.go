package names

import (
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/match"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

const (
	mostArms = 200
	// More arms than this get a line each, even after a case that is written on one line.
	mostInline = 2
	unwritten  = `error "todo"`
)

// MissingArms writes what a case or a function lacks, given the offset of the `case` or of the first clause.
// It is nil if none starts there, or nothing is missing.
func MissingArms(program *syntax.Program, start int32) (edit *wire.Edit) {
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Case && n.Span.Start == start {
			edit = after(program.File, n.Parts[len(n.Parts)-1], match.OfCase(n).Missing(mostArms), "|", "->")
		} else if n.Form == syntax.LetRec {
			for _, clauses := range n.Functions() {
				if clauses[0].Parts[0].Span.Start == start {
					edit = after(program.File, clauses[len(clauses)-1], match.OfClauses(clauses).Missing(mostArms), "and", "=")
				}
			}
		}
		return edit == nil
	})
	return edit
}

// after puts arms after the last one, in its layout.
func after(file *source.File, last *syntax.Node, heads []string, separator, arrow string) *wire.Edit {
	if len(heads) == 0 {
		return nil
	}
	at, text := source.Span{Start: last.Span.End, End: last.Span.End}, ""
	if inner := finalCase(last); inner != nil && arrow == "->" { // it would take the new arms
		at.Start, text = inner.Span.Start, "("+file.Slice(inner.Span)+")"
	}
	lead := file.Text[file.LineAt(last.Span.Start).Start:last.Span.Start]
	switch before := strings.TrimSpace(lead); {
	case before == "" || before == separator:
		lead = "\n" + lead
	case len(heads) > mostInline:
		lead = "\n" + strings.Repeat(" ", utf8.RuneCountInString(lead))
	default:
		lead = " " + separator + " "
	}
	rest := file.Text[at.End:file.LineAt(at.End).End]
	if lead[0] == '\n' && strings.HasPrefix(strings.TrimSpace(rest), "--") { // a comment stays with its arm
		at.End, text = at.End+int32(len(rest)), text+rest
	}
	for _, head := range heads {
		text += lead + head + " " + arrow + " " + unwritten
	}
	return &wire.Edit{At: file.Place(at), Text: text}
}

// finalCase is the outermost case with which an arm ends, or nil.
func finalCase(arm *syntax.Node) (found *syntax.Node) {
	syntax.Walk(arm, func(n *syntax.Node) bool {
		if found == nil && n.Form == syntax.Case && n.Span.End == arm.Span.End {
			found = n
		}
		return found == nil && n.Span.End == arm.Span.End
	})
	return found
}
