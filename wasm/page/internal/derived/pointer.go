//go:build js && wasm

package derived

import (
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// markPointed is the class of what is pointed at, and of where it came from.
const markPointed = "mark-pointed"

// Pointer marks a place in the user's program, and has a line that says something about it.
type Pointer struct {
	Line ui.Element
	// At is the place that is marked.
	At wire.Place

	editor editor.Editor
	lines  []string
}

// NewPointer is for the program in an editor.
func NewPointer(e editor.Editor) *Pointer {
	return &Pointer{Line: ui.El("p.pointer.muted", ui.Attr("role", "status")), editor: e}
}

// Follow takes the text that places refer to from now on.
func (p *Pointer) Follow(text string) { p.lines = strings.Split(text, "\n") }

// Mark marks a place, with a remark. The zero place ends that.
func (p *Pointer) Mark(place wire.Place, remark ...any) {
	if p.At = place; place.Line == 0 {
		p.editor.Mark(markPointed)
		ui.Fill(p.Line, ui.Say("derived.point"))
		return
	}
	p.editor.Mark(markPointed, place)
	ui.Fill(p.Line, remark...)
}

// MarkOrigin marks the source of a piece of code, and brings it into sight.
func (p *Pointer) MarkOrigin(source wire.Place) {
	if p.Mark(source, ui.Say("derived.origin", source.Line, source.Column, excerpt(p.lines, source))); source.Line > 0 {
		p.editor.Reveal(source)
	}
}
