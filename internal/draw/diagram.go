package draw

import (
	"cmp"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// Diagram is the boxes and arrows of a state, for a page to show.
type Diagram struct {
	// SVG takes its colours from the CSS variables --draw-*, where they are set.
	SVG string
	// Width is the same for every state in one room, so that a view's scale need not change.
	Width int
	// Focus is around what the step read or changed, or else around the current environment.
	Focus Rect
	// Context is around all that the step's sentence speaks of.
	Context Rect
	// Folded says how many boxes are left out, if the picture does not say so itself.
	Folded message.Message
}

// StateDiagram draws the memory of a state.
func StateDiagram(state wire.State, room Room, language message.Language) Diagram {
	if state.Grain == wire.WrittenGrain {
		return callsDiagram(state, room, language)
	}
	state = foldedTo(room, state)
	d := layOut(state, widthIn(room), language)
	c := &canvas{themed: true}
	c.open(d.width, d.height())
	d.paint(c)
	c.WriteString("</svg>")
	return Diagram{SVG: c.String(), Width: d.width, Focus: d.focus(), Context: d.around(spokenOf(state)), Folded: MoreBoxes(state)}
}

// diagram is a state's geometry, before it is painted.
type diagram struct {
	*grid
	state    wire.State
	language message.Language
	arrows   []arrow
	// strays are the boxes whose environment is not listed.
	strays []*node
}

func layOut(state wire.State, width int, language message.Language) *diagram {
	d := &diagram{grid: newGrid(state.Boxes, width), state: state, language: language}
	d.root.write(d.say(message.New("draw.empty-environment")), captionFont, d.root.X+padding+2, d.root.right(), rootHeight/2)
	for _, n := range d.nodes {
		d.writeFace(n)
		d.connect(n)
	}
	assignLanes(d.arrows)
	return d
}

func (d *diagram) connect(n *node) {
	if environment := d.environmentOf(n.box); environment != nil {
		d.arrows = append(d.arrows, d.routeScope(n, environment))
	} else if n.box.Environment != nil {
		d.strays = append(d.strays, n)
	}
	for _, p := range n.pointers {
		if n.column == valueColumn {
			d.arrows = append(d.arrows, d.routeComponent(n, p))
		} else {
			d.arrows = append(d.arrows, d.routeBinding(n, p))
		}
	}
}

func (d *diagram) say(m message.Message) string { return m.In(d.language) }

func (d *diagram) isCurrent(n *node) bool { return n == d.environment(d.state.Environment) }

func (d *diagram) focus() (focus Rect) {
	for _, n := range d.nodes {
		if n.box.Changed || n.box.Found {
			focus = focus.union(n.Rect)
		}
	}
	return cmp.Or(focus, cmp.Or(d.environment(d.state.Environment), d.root).Rect)
}
