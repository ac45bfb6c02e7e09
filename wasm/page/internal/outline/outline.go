// Package outline is a derivation as the Derive view shows it: which calls are
// unfolded, and which one is chosen. A call is known by its index in the tree.
package outline

import (
	"slices"

	"github.com/rung/rung/internal/wire"
)

// Outline is a tree with at least one call.
type Outline struct {
	*wire.Tree
	Calls []Call
	// Roots are the calls that no other made.
	Roots  []int
	Chosen int
	// Rows lists the calls that no folded call hides, from the top.
	Rows []int
}

// Call is where a judgement stands in the outline.
type Call struct {
	Premises []int
	// Depth counts from 0, and Position, among its parent's premises, from 1.
	Depth, Position int
	Open            bool
}

// New unfolds the tree level by level, as far as fits in so many rows.
func New(tree *wire.Tree, rows int) *Outline {
	o := &Outline{Tree: tree, Calls: make([]Call, len(tree.Nodes))}
	for i, node := range tree.Nodes {
		if node.Parent < 0 {
			o.Roots = append(o.Roots, i)
			o.Calls[i].Position = len(o.Roots)
			continue
		}
		parent := &o.Calls[node.Parent]
		parent.Premises = append(parent.Premises, i)
		o.Calls[i].Depth, o.Calls[i].Position = parent.Depth+1, len(parent.Premises)
	}
	for shown, next := slices.Clone(o.Roots), 0; next < len(shown); next++ {
		call := &o.Calls[shown[next]]
		if call.Open = next == 0 || len(shown)+len(call.Premises) <= rows; call.Open {
			shown = append(shown, call.Premises...)
		}
	}
	o.listRows()
	return o
}

func (o *Outline) listRows() {
	o.Rows = nil
	pending := slices.Clone(o.Roots)
	slices.Reverse(pending)
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		o.Rows = append(o.Rows, i)
		if o.Calls[i].Open {
			for _, premise := range slices.Backward(o.Calls[i].Premises) {
				pending = append(pending, premise)
			}
		}
	}
}

// Shows reports whether the outline is of a tree with the same calls, so that its folds still apply. It may be nil.
func (o *Outline) Shows(tree *wire.Tree) bool {
	return o != nil && slices.EqualFunc(o.Nodes, tree.Nodes, func(a, b wire.Judgement) bool {
		return a.Parent == b.Parent && a.String() == b.String()
	})
}

// Row is the index in Rows of the chosen call.
func (o *Outline) Row() int { return slices.Index(o.Rows, o.Chosen) }

// Move chooses the call so many rows down, or the last or the first.
func (o *Outline) Move(rows int) { o.Chosen = o.Rows[min(max(o.Row()+rows, 0), len(o.Rows)-1)] }

// Toggle folds or unfolds the chosen call.
func (o *Outline) Toggle() {
	o.Calls[o.Chosen].Open = !o.Calls[o.Chosen].Open
	o.listRows()
}

// In unfolds the chosen call or, if it is open, goes to its first premise.
func (o *Outline) In() {
	if call := o.Calls[o.Chosen]; !call.Open {
		o.Toggle()
	} else if len(call.Premises) > 0 {
		o.Chosen = call.Premises[0]
	}
}

// Out folds the chosen call or, if there is nothing to fold, goes to its parent.
func (o *Outline) Out() {
	if call := o.Calls[o.Chosen]; call.Open && len(call.Premises) > 0 {
		o.Toggle()
	} else if parent := o.Nodes[o.Chosen].Parent; parent >= 0 {
		o.Chosen = parent
	}
}

// UnfoldAll shows every call.
func (o *Outline) UnfoldAll() { o.setAll(true) }

// FoldAll shows the roots alone.
func (o *Outline) FoldAll() {
	o.Chosen = 0
	o.setAll(false)
}

func (o *Outline) setAll(open bool) {
	for i := range o.Calls {
		o.Calls[i].Open = open
	}
	o.listRows()
}

// Choose chooses a call, and unfolds the way to it.
func (o *Outline) Choose(call int) {
	o.Chosen = call
	for parent := o.Nodes[call].Parent; parent >= 0; parent = o.Nodes[parent].Parent {
		o.Calls[parent].Open = true
	}
	o.listRows()
}

// ChooseFailure chooses the call at which the run failed, if it did, and unfolds the way to it.
func (o *Outline) ChooseFailure() {
	for i, node := range o.Nodes {
		if node.Failed {
			o.Chosen, o.Calls[i].Open = i, true
		}
	}
	o.listRows()
}
