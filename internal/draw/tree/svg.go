package tree

import (
	"fmt"
	"strings"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/wire"
)

// Sizes in pixels. A column is a little wider than a monospaced letter, and each
// text is told its length, so that no font can make two of them overlap.
const (
	fontSize     = 14
	ruleFontSize = 10
	column       = 8.5
	row          = 26
	margin       = 16
	ink          = "#1c2330"
	faintInk     = "#566074"
	failedInk    = "#b3261e"
)

var slideRoom = room{width: 150, height: 14, measure: draw.Columns}

// SVG draws the tree as inference rules, each call under the calls that it made, and then the legend.
func SVG(t *wire.Tree) string {
	s := sheet{bottom: margin}
	for _, piece := range split(t, slideRoom) {
		left := 0
		s.bottom += rows(piece.root) * row
		if piece.name != "" {
			s.text(0, s.bottom, piece.name+":", faintInk)
			left = nameWidth + 2
		}
		s.proof(piece.root, left, s.bottom)
		s.bottom += row
	}
	for _, definition := range t.Legend {
		s.bottom += row
		s.text(0, s.bottom, definition.String(), ink)
	}
	if t.CutShort != "" {
		s.bottom += 2 * row
		s.text(0, s.bottom, t.CutShort, faintInk)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%[2]d" viewBox="0 0 %.0[1]f %[2]d" role="img" font-family="%[3]s" font-size="%[4]d" xml:space="preserve">
<title>%[5]s</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%[6]s</svg>
`, pixels(s.right)+margin, s.bottom+margin, draw.Escape(draw.CodeFonts), fontSize, draw.Escape(t.Evaluator), s.body.String())
}

// sheet is a drawing in progress. Its x is in columns and its y in pixels.
type sheet struct {
	body          strings.Builder
	right, bottom int
}

func pixels(columns int) float64 { return margin + float64(columns)*column }

func rows(p *proof) int {
	above := 0
	for _, premise := range p.premises {
		above = max(above, rows(premise))
	}
	return above + 1
}

// span is the columns that p takes without its rule's name, and those of its premises alone.
func span(p *proof) (whole, above int) {
	for _, premise := range p.premises {
		width, _ := span(premise)
		above += width + len(premise.rule) + premiseGap
	}
	above = max(0, above-premiseGap)
	return max(above, draw.Columns(p.conclusion)), above
}

func (s *sheet) proof(p *proof, left, baseline int) {
	width, above := span(p)
	colour := ink
	if p.failed {
		colour = failedInk
	}
	s.text(left+(width-draw.Columns(p.conclusion))/2, baseline, p.conclusion, colour)
	if p.rule == "" {
		return
	}
	bar := baseline - row + 9
	fmt.Fprintf(&s.body, `<path d="M%g %dH%g" stroke="%s"/><text x="%g" y="%d" font-size="%d" fill="%s">%s</text>`+"\n",
		pixels(left), bar, pixels(left+width), colour, pixels(left+width)+3, bar+3, ruleFontSize, faintInk, draw.Escape(p.rule))
	s.right = max(s.right, left+width+len(p.rule))
	left += (width - above) / 2
	for _, premise := range p.premises {
		s.proof(premise, left, baseline-row)
		taken, _ := span(premise)
		left += taken + len(premise.rule) + premiseGap
	}
}

func (s *sheet) text(left, baseline int, text, colour string) {
	columns := draw.Columns(text)
	s.right = max(s.right, left+columns)
	fmt.Fprintf(&s.body, `<text x="%g" y="%d" textLength="%g" fill="%s">%s</text>`+"\n",
		pixels(left), baseline, float64(columns)*column, colour, draw.Escape(text))
}
