package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
)

const (
	lineWidth = 80
	indentBy  = 2
	// Indentation stops growing at maxIndent, and what is nested deeper than maxLaidOut
	// stays on its line, so that the text grows only as the tree does.
	maxIndent  = 40
	maxLaidOut = 200
)

// Line writes a tree on one line.
func Line(n *Node) string {
	p := printer{flat: true}
	p.node(n, slot{})
	return string(p.out)
}

// Layout writes a tree on lines. If visit is not nil, it is given the bytes of the text that each expression takes.
func Layout(n *Node, visit func(n *Node, start, end int)) string {
	p := printer{visit: visit}
	p.node(n, slot{})
	return string(p.out)
}

// printer writes each form flat if it fits on the line, and otherwise broken over lines.
type printer struct {
	out   []byte
	ascii bool
	meta  bool // square brackets make lists
	// spaced puts a blank line between the functions of a block of clauses, where no source says how to group them.
	spaced bool
	// oneField is the lone argument of a constructor, which round brackets could turn into all its fields.
	oneField *Node
	visit    func(n *Node, start, end int)

	flat       bool
	column     int
	lineIndent int // of the line being written
	lines      int // how many were started
	statement  int // the column of the innermost statement
	laidOut    int // how many indented forms are open

	file     *source.File // the text that the tree came from, if its comments and line breaks are kept
	comments []comment    // those not yet written
	groups   map[*Node]source.Span
	reached  int32 // the offset in the file up to which all is written

	trial *printer // measures a form for this printer
	room  int      // in a trial: what is left of the line, negative once the form does not fit
	forms int      // in a trial: how many more forms it may look at
}

func (p *printer) isTrial() bool { return p.trial == p }

func (p *printer) write(text string) {
	if p.isTrial() {
		p.room -= utf8.RuneCountInString(text[:min(len(text), (lineWidth+1)*utf8.UTFMax)])
		return
	}
	p.out = append(p.out, text...)
	p.column += utf8.RuneCountInString(text)
}

// fits reports whether n can be written flat, leaving room for what must follow it.
// Its cost is bounded by the width of a line.
func (p *printer) fits(n *Node, s slot, reserved int) bool {
	if p.flat {
		return true
	}
	if p.holdsLineEnd(n) {
		return false
	}
	if p.trial == nil {
		p.trial = &printer{flat: true, ascii: p.ascii, file: p.file}
		p.trial.trial = p.trial
	}
	p.trial.room, p.trial.forms, p.trial.meta = lineWidth-p.column-reserved, 2*lineWidth, p.meta
	p.trial.node(n, s)
	return p.trial.room >= 0
}

func (p *printer) node(n *Node, s slot) {
	if p.isTrial() {
		if p.forms -= 1 + len(n.Parts)/2; p.forms < 0 || p.room < 0 || p.wasBroken(n) {
			p.room = -1
			return
		}
	}
	stack.Guard()
	outer, grouped := p.groups[n]
	if !grouped {
		outer = n.Span
	}
	p.linesBefore(n.Span.Start)
	p.remarksBefore(outer.Start)
	wasFlat, statement := p.flat, p.statement
	p.flat = p.flat || p.laidOut > maxLaidOut || !s.chained && p.fits(n, s, 0)
	if s.level <= statementLevel {
		p.statement = p.column
	}
	parenthesised := needsParentheses(n, s, p.flat)
	if parenthesised {
		p.write("(")
		s, p.statement = slot{}, p.column
		p.laidOut++
	}
	p.remarksBefore(n.Span.Start)
	start := len(p.out)
	p.form(n, s)
	if p.visit != nil {
		p.visit(n, start, len(p.out))
	}
	if parenthesised {
		p.remarksAfter(max(n.Span.End, outer.End-1))
		p.write(")")
		p.laidOut--
	}
	p.remarksAfter(outer.End)
	p.flat, p.statement = wasFlat, statement
}

// nested writes a part that is deeper than its form, where a link of a chain is not.
func (p *printer) nested(n *Node, s slot) {
	p.laidOut++
	p.node(n, s)
	p.laidOut--
}

// gap is a space in a flat form. In a broken one it starts a line, for what stood at offset in the source.
func (p *printer) gap(indent int, offset int32) {
	if p.flat {
		p.write(" ")
		return
	}
	p.commentLines(indent, offset)
	p.newLine(indent, offset)
}

// below writes a part after a gap, indented from the margin of its form.
func (p *printer) below(margin int, n *Node, s slot) {
	p.gap(margin+indentBy, n.Span.Start)
	p.nested(n, s)
}

// beside writes a part on this line if it fits or can hang from it, and otherwise below. It reports which.
func (p *printer) beside(margin int, n *Node, s slot, reserved int) bool {
	hangs := n.Form == Lambda && p.column < lineWidth-maxIndent/2 && p.lineEndsBefore(n.Span.Start) == 0
	if !hangs && !p.fits(n, s, reserved+1) {
		p.below(margin, n, s)
		return false
	}
	p.write(" ")
	p.nested(n, s)
	return true
}

func (p *printer) newLine(indent int, offset int32) {
	if len(p.out) == 0 {
		return
	}
	p.trimSpaces()
	if p.blankLineBefore(offset) {
		p.out = append(p.out, '\n')
	}
	p.lineIndent = min(indent, maxIndent)
	p.out = append(append(p.out, '\n'), strings.Repeat(" ", p.lineIndent)...)
	p.column = p.lineIndent
	p.lines++
}

func (p *printer) trimSpaces() {
	for len(p.out) > 0 && p.out[len(p.out)-1] == ' ' {
		p.out = p.out[:len(p.out)-1]
	}
}
