package written

import (
	"slices"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

const (
	// holesShown is how many of the forms that wait in one frame are written, from the innermost.
	holesShown = 8
	heldWidth  = 40
	waitsWidth = 200
)

// waitsIn writes the forms that wait in a frame as one expression with a hole: `Node Leaf (1, "a") □`.
// It is "" if the frame has nothing left to do.
func (r *Run) waitsIn(hole *code.Hole, frame []code.Word) string {
	inner, replaced := verbatim(abridge.Hole), map[source.Span]replacement{}
	var target *source.Span
	for shown := 0; hole != nil && shown < holesShown; hole, shown = hole.Outer, shown+1 {
		if hole.Child == code.HoleOfThunk {
			continue
		}
		o, child := r.origin(hole.Form), childOf(hole.Form, hole.Child).Span()
		if hole.Quoted || o == &unknown {
			inner = r.aroundGenerated(hole, frame, inner)
			continue
		}
		if o.is(syntax.Case) && o.expansion && inner.Text == abridge.Hole {
			child = o.node.Parts[0].Span // a test that has to evaluate the subject again
		}
		if child == hole.Form.Span() || target == nil && o.is(syntax.LetRec) && core.Is[*core.Seq](hole.Form) {
			continue // one part of an expansion waits for another
		}
		if target == nil {
			target, replaced[child] = &child, replacement{node: inner}
		}
		r.replaceHeld(replaced, hole, frame)
		// A form that has no node is a part of the next one's, as the rest of a list is.
		if o.node != nil {
			s := sketcher{room: waitsWidth / 4, replaced: replaced, hole: target}
			inner, target, replaced = s.copy(o.node, o.node), nil, map[source.Span]replacement{}
		}
	}
	text := line(inner)
	if !abridge.HasHole(text) || text == abridge.Hole {
		return ""
	}
	if hole != nil {
		text = "… " + text
	}
	return abridge.AroundHole(text, waitsWidth)
}

// childOf is one of core.Children, at a cost that the width of a tuple does not affect.
func childOf(e core.Expr, i int) core.Expr {
	if wide, ok := e.(*core.Tuple); ok {
		return wide.Items[i]
	}
	return core.Children(e)[i]
}

// replaceHeld puts the values that a form has already in place of their expressions. A function reads better by its name.
func (r *Run) replaceHeld(replaced map[source.Span]replacement, hole *code.Hole, frame []code.Word) {
	if core.Is[*core.App](hole.Form) {
		return
	}
	for i, operand := range slices.Backward(hole.Values) {
		child, held := childOf(hole.Form, i), operand.Read(frame, 0)
		if i < len(hole.Values)-nearParts {
			break
		}
		if enum := r.enums.forms[child]; child.Span() != hole.Form.Span() && !r.origin(child).constant {
			replaced[child.Span()] = replacement{bare: r.show(held, enum, heldWidth), enclosed: r.showArgument(held, enum, heldWidth)}
		}
	}
}

// aroundGenerated is for code that is being built or was generated, which nobody typed.
func (r *Run) aroundGenerated(hole *code.Hole, frame []code.Word, inner *syntax.Node) *syntax.Node {
	before, after, _ := abridge.Split(r.HoleText(hole, frame))
	text := line(inner)
	if text != abridge.Hole {
		text = "(" + text + ")"
	}
	return verbatim(before + text + after)
}
