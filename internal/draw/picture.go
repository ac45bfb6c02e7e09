package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

const (
	pictureMargin = 24
	stackWidth    = 230
	pictureWidth  = pictureMargin + stackWidth + diagramWidth
	headingHeight = 26
)

var headingFont = font{size: 14, bold: true}

// StateSVG draws a whole state as a file of its own, in light colours: the
// sentence, the continuation, the diagram, what its marks mean, and the end of the output so far.
func StateSVG(state wire.State, output string, language message.Language) string {
	p := &picture{state: state, language: language}
	top := p.paintSentence(p.paintHeading(pictureMargin)) + pictureMargin
	var bottom int
	if state.Grain == wire.WrittenGrain {
		bottom = p.paintCalls(top)
	} else {
		bottom = max(p.paintStack(top), p.paintDiagram(top))
	}
	bottom = p.paintOutput(output, bottom)

	var file canvas
	height := bottom + pictureMargin
	file.open(pictureWidth, height)
	file.printf("\n<title>%s</title>\n<desc>%s</desc>\n", Escape(state.Sentence), Escape(StateText(state, language)))
	file.rect(Rect{0, 0, pictureWidth, height}, 0, paperColour, pen{})
	return file.String() + p.canvas.String() + "</svg>\n"
}

// picture paints its parts from a given y down; each returns the y at which it ends.
type picture struct {
	state    wire.State
	language message.Language
	canvas   canvas
}

func (p *picture) say(m message.Message) string { return m.In(p.language) }

func (p *picture) paintCalls(top int) int {
	left := pictureMargin - sheetMargin
	s := layOutCalls(p.state, Room{Width: pictureWidth - left}, p.language)
	top -= headingHeight / 2
	p.canvas.printf(`<g transform="translate(%d %d)">`+"\n", left, top)
	s.paint(&p.canvas)
	p.canvas.WriteString("</g>\n")
	return top + s.height()
}

func (p *picture) paintOutput(output string, top int) int {
	const mostLines = 12
	if output == "" {
		return top
	}
	var lines [][]span
	for line := range strings.Lines(output) {
		wrapped, _ := wrap([]span{{Printable(strings.TrimSuffix(line, "\n")), cardFont, inkColour}}, pictureWidth-2*pictureMargin, unlimited)
		lines = append(lines, wrapped...)
	}
	if len(lines) > mostLines || len(output) < p.state.OutputBytes {
		lines = append([][]span{{{"…", cardFont, mutedColour}}}, lines[max(0, len(lines)-mostLines):]...)
	}
	top += pictureMargin
	p.canvas.label(newLabel(p.say(message.New("draw.output")), headingFont, point{pictureMargin, top}, stackWidth), mutedColour)
	for i, line := range lines {
		p.canvas.line(line, point{pictureMargin, top + headingHeight + i*lineHeight})
	}
	return top + headingHeight + (len(lines)-1)*lineHeight
}

func (p *picture) paintHeading(top int) int {
	title := newLabel(p.say(stepTitle(p.state)), headingFont, point{pictureMargin, top + 6}, stackWidth)
	p.canvas.label(title, mutedColour)
	left := title.right() + padding
	p.canvas.label(newLabel(p.state.Expression, sourceFont, point{left, top + 6}, pictureWidth-pictureMargin-left), inkColour)
	return top + headingHeight
}

func (p *picture) paintSentence(top int) int {
	const size, lineHeight, indent = 20, 30, 16
	lines := wrapParts(p.state.Parts, size, pictureWidth-2*pictureMargin-indent)
	for i, line := range lines {
		p.canvas.printf(`<text x="%d" y="%d" font-size="%d" fill="%s" xml:space="preserve">`,
			pictureMargin+indent, top+i*lineHeight+size+2, size, inkColour.light)
		for _, part := range line {
			if part.Code {
				p.canvas.printf(`<tspan font-family="%s" font-weight="600">%s</tspan>`, CodeFonts, Escape(part.Text))
			} else {
				p.canvas.WriteString(Escape(part.Text))
			}
		}
		p.canvas.WriteString("</text>\n")
	}
	p.canvas.rect(Rect{pictureMargin, top, 4, len(lines) * lineHeight}, 2, foundLine, pen{})
	return top + len(lines)*lineHeight
}

// wrapParts breaks a sentence into lines. Code that fits on a line is kept whole.
func wrapParts(parts []message.Part, size, width int) [][]message.Part {
	lines, room := [][]message.Part{nil}, width
	for _, part := range parts {
		f := font{size: size, code: part.Code}
		for text := part.Text; text != ""; {
			line, rest := f.breakLine(text, room)
			endsInWord := rest != "" && len(line)+len(rest) == len(text) && Columns(line) == len([]rune(line))
			if room < width && (endsInWord || part.Code && rest != "") {
				line, rest = "", text
			}
			last := len(lines) - 1
			lines[last] = append(lines[last], message.Part{Text: line, Code: part.Code})
			room -= f.width(line)
			if text = rest; text != "" {
				lines, room = append(lines, nil), width
			}
		}
	}
	return lines
}

func (p *picture) paintStack(top int) int {
	const frameHeight, captionHeight, gap = 34, 24, 6
	c := &p.canvas
	c.label(newLabel(p.say(message.New("draw.waiting")), headingFont, point{pictureMargin, top}, stackWidth), mutedColour)
	y := p.paintHanded(top + headingHeight)
	for _, item := range Stack(p.state) {
		if item.Delimiter {
			c.path(point{pictureMargin, y + 2}, fmt.Sprint("h", stackWidth), noColour, pen{capturedLine, 2, dashed})
		}
		if item.Delimiter || item.Text == "" {
			c.label(newLabel(item.Text+p.say(item.Caption), noteFont, point{pictureMargin, y + captionHeight*2/3}, stackWidth), mutedColour)
			y += captionHeight + gap
			continue
		}
		name := EnvironmentName(p.state, item.Environment)
		lines, _ := wrap([]span{{item.Text, cardFont, inkColour}}, stackWidth-2*padding-noteFont.width(name+" "), unlimited)
		frame := Rect{pictureMargin, y, stackWidth, frameHeight + (len(lines)-1)*lineHeight}
		c.rect(frame, 6, paperColour, pen{colour: lineColour, width: 1})
		c.label(newLabel(name, noteFont, point{frame.right() - padding - noteFont.width(name), y + frameHeight/2}, stackWidth), mutedColour)
		for i, line := range lines {
			c.line(line, point{frame.X + padding, y + frameHeight/2 + i*lineHeight})
		}
		y += frame.Height + gap
	}
	return y
}

// paintHanded draws the value that is on its way to the first frame.
func (p *picture) paintHanded(top int) int {
	const height, tip = 30, 7
	if p.state.Value == nil {
		return top
	}
	text := p.state.Value.Text
	bubble := Rect{pictureMargin, top, min(valueFont.width(text)+height, stackWidth), height}
	p.canvas.path(point{bubble.X + height/2 - tip/2, bubble.bottom()}, fmt.Sprintf("l%d %[1]dl%[1]d -%[1]dz", tip), foundLine, pen{})
	p.canvas.rect(bubble, height/2, foundFill, pen{colour: foundLine, width: 2})
	p.canvas.label(centredLabel(text, valueFont, bubble), inkColour)
	return bubble.bottom() + tip + 2
}

func (p *picture) paintDiagram(top int) int {
	d := layOut(p.state, diagramWidth, p.language)
	if len(d.nodes) == 0 {
		return top
	}
	c, left := &p.canvas, pictureMargin+stackWidth
	title := newLabel(p.say(Title(p.state)), headingFont, point{left + outerGutter, top}, diagramWidth)
	c.label(title, mutedColour)
	c.label(newLabel(p.say(MoreBoxes(p.state)), noteFont, point{title.right() + padding, top}, pictureWidth-pictureMargin-title.right()), mutedColour)
	top += headingHeight - topMargin
	c.printf(`<g transform="translate(%d %d)">`+"\n", left, top)
	d.paint(c)
	c.WriteString("</g>\n")

	at := point{left + outerGutter + badgeRadius, top + d.height() + badgeRadius}
	for _, m := range legendMarks {
		if slices.ContainsFunc(d.nodes, func(n *node) bool { return slices.Contains(marksOf(n.box, d.isCurrent(n)), m) }) {
			paintSample(c, m, at)
			meaning := newLabel(p.say(m.message()), noteFont, point{at.x + badgeRadius + 5, at.y}, diagramWidth)
			c.label(meaning, mutedColour)
			at.x = meaning.right() + 2*badgeRadius
		}
	}
	return at.y + badgeRadius
}
