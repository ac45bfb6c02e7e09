package draw

import (
	"fmt"
	"strings"
)

type point struct{ x, y int }

// Rect is a rectangle in a picture's own pixels.
type Rect struct{ X, Y, Width, Height int }

func (r Rect) right() int   { return r.X + r.Width }
func (r Rect) bottom() int  { return r.Y + r.Height }
func (r Rect) centreX() int { return r.X + r.Width/2 }
func (r Rect) centreY() int { return r.Y + r.Height/2 }

// union is the least rectangle around both; the zero Rect adds nothing.
func (r Rect) union(other Rect) Rect {
	if r == (Rect{}) {
		return other
	}
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.right(), other.right()) - x, max(r.bottom(), other.bottom()) - y}
}

// colour has the name of the CSS variable by which the page darkens it, and its value on white.
type colour struct{ name, light string }

var (
	noColour     = colour{}
	paperColour  = colour{"paper", "#ffffff"}
	inkColour    = colour{"ink", "#1b2030"}
	mutedColour  = colour{"muted", "#545c70"}
	lineColour   = colour{"line", "#69728a"}
	fadedInk     = colour{"faded-ink", "#8a90a0"}
	fadedLine    = colour{"faded-line", "#bcc1cc"}
	cellFill     = colour{"cell", "#f1f2f6"}
	currentLine  = colour{"current", "#1f4fa3"}
	foundLine    = colour{"found", "#b87800"}
	foundFill    = colour{"found-fill", "#fff3cf"}
	changedLine  = colour{"changed", "#15794d"}
	changedFill  = colour{"changed-fill", "#e2f6ea"}
	functionLine = colour{"function", "#5b82c4"}
	functionFill = colour{"function-fill", "#eef4fd"}
	thunkLine    = colour{"thunk", "#8b62c0"}
	thunkFill    = colour{"thunk-fill", "#f6f0fd"}
	capturedLine = colour{"continuation", "#bd5a72"}
	capturedFill = colour{"continuation-fill", "#fdf0f3"}
)

// pen is how an outline is drawn.
type pen struct {
	colour colour
	width  float64
	dashes string
}

const (
	dashed = "7 4"
	dotted = "2 4"
)

// label is one line of text, which starts at the left of its rectangle unless it is centred.
type label struct {
	Rect
	text    string
	font    font
	centred bool
}

// newLabel sets text, clipped to the room, with the middle of its left edge at the point.
func newLabel(text string, f font, at point, room int) label {
	text = f.clip(text, room)
	return label{Rect: Rect{at.x, at.y - f.size/2, f.width(text), f.size}, text: text, font: f}
}

// centredLabel sets text in the middle of an area, smaller or clipped if it must be.
func centredLabel(text string, f font, area Rect) label {
	const margin = 3
	room := area.Width - 2*margin
	l := newLabel(text, f.shrunk(text, room, leastSize), point{0, area.centreY()}, room)
	l.X, l.centred = area.centreX()-l.Width/2, true
	return l
}

func (l label) quietly() label {
	l.font.quiet = true
	return l
}

// canvas writes SVG with attributes alone, which slide and drawing programs read better than CSS.
type canvas struct {
	strings.Builder
	// themed lets the page's style sheet replace the light colours.
	themed bool
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

func (c *canvas) paint(with colour) string {
	switch {
	case with == noColour:
		return "none"
	case c.themed:
		return "var(--draw-" + with.name + ", " + with.light + ")"
	default:
		return with.light
	}
}

func (c *canvas) style(fill colour, outline pen) string {
	style := `fill="` + c.paint(fill) + `"`
	if outline.colour != noColour {
		style += fmt.Sprintf(` stroke="%s" stroke-width="%g"`, c.paint(outline.colour), outline.width)
	}
	if outline.dashes != "" {
		style += ` stroke-dasharray="` + outline.dashes + `"`
	}
	return style
}

func (c *canvas) open(width, height int) {
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="%s" stroke-linejoin="round">`,
		width, height, ProseFonts)
}

func (c *canvas) rect(r Rect, radius int, fill colour, outline pen) {
	c.printf(`<rect x="%d" y="%d" width="%d" height="%d" rx="%d" %s/>`, r.X, r.Y, r.Width, r.Height, radius, c.style(fill, outline))
}

func (c *canvas) circle(centre point, radius float64, fill colour, outline pen) {
	c.printf(`<circle cx="%d" cy="%d" r="%g" %s/>`, centre.x, centre.y, radius, c.style(fill, outline))
}

// path draws commands that are relative to the start.
func (c *canvas) path(start point, commands string, fill colour, outline pen) {
	c.printf(`<path d="M%d %d%s" %s/>`, start.x, start.y, commands, c.style(fill, outline))
}

func (c *canvas) label(l label, ink colour) {
	if l.text == "" {
		return
	}
	x, attributes := l.X, ""
	if l.centred {
		x, attributes = l.centreX(), ` text-anchor="middle"`
	}
	attributes += l.font.attributes()
	baseline := l.centreY() + l.font.size*35/100
	c.printf(`<text x="%d" y="%d" font-size="%d" fill="%s"%s xml:space="preserve">%s</text>`,
		x, baseline, l.font.size, c.paint(ink), attributes, Escape(l.text))
}

func (f font) attributes() (text string) {
	if f.code {
		text += ` font-family="` + CodeFonts + `"`
	}
	if f.bold {
		text += ` font-weight="600"`
	}
	return text
}
