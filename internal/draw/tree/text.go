package tree

import (
	"math"
	"strings"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/wire"
)

// An outline grows only downwards, but its indentation must stop somewhere.
var outlineRoom = room{width: math.MaxInt, height: 30, measure: draw.Columns}

// Text draws the tree as an outline, each call above the calls that it made, and then the legend.
func Text(t *wire.Tree) string {
	var out strings.Builder
	for _, piece := range split(t, outlineRoom) {
		if piece.name != "" {
			out.WriteString("\n" + piece.name + ":\n")
		}
		outline(&out, piece.root, "", "")
	}
	if len(t.Legend) > 0 {
		out.WriteString("\n")
	}
	for _, definition := range t.Legend {
		out.WriteString(definition.String() + "\n")
	}
	if t.CutShort != "" {
		out.WriteString("\n" + t.CutShort + "\n")
	}
	return draw.Printable(out.String())
}

func outline(out *strings.Builder, p *proof, branch, indent string) {
	out.WriteString(branch + p.conclusion + "\n")
	for i, premise := range p.premises {
		if i == len(p.premises)-1 {
			outline(out, premise, indent+"└ ", indent+"  ")
		} else {
			outline(out, premise, indent+"├ ", indent+"│ ")
		}
	}
}
