// Package tree draws a derivation as text, SVG and LaTeX.
//
// No page or screen holds a whole run, so a subtree that does not fit is named
// D₁, D₂, … where it belongs and drawn below, as in a textbook.
package tree

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// CutShort is what a drawing says under the tree of a run that met a limit.
var CutShort = message.New("derive.unfinished", message.New("derive.unfinished-mark"))

// proof is a conclusion under its premises or, with no rule, the name of a piece.
type proof struct {
	conclusion, rule string
	failed           bool
	premises         []*proof
	// width is in columns and height in rows, with the premises that are apart counted as names.
	width, height int
	// apart marks a proof that is drawn as a piece of its own, and crowded one
	// with so many premises that even their names are given as a range.
	apart, crowded bool
}

type piece struct {
	name string // empty for a root
	root *proof
}

// room is what one piece may take, with the way to measure text in columns.
type room struct {
	width, height int
	measure       func(string) int
}

const (
	premiseGap = 3 // columns
	nameWidth  = 6 // of D₁₂₃₄₅
)

func split(t *wire.Tree, room room) []piece {
	var pieces []piece
	proofs := make([]proof, len(t.Nodes))
	for i, node := range t.Nodes {
		proofs[i] = proof{conclusion: node.String(), rule: node.Rule, failed: node.Failed}
		if node.Parent >= 0 {
			proofs[node.Parent].premises = append(proofs[node.Parent].premises, &proofs[i])
		} else {
			pieces = append(pieces, piece{root: &proofs[i]})
		}
	}
	for i := len(proofs) - 1; i >= 0; i-- {
		room.fit(&proofs[i])
	}
	var named []piece
	for _, root := range pieces {
		named = namePremises(root.root, named)
	}
	for i := 0; i < len(named); i++ {
		named = namePremises(named[i].root, named)
	}
	return append(pieces, named...)
}

// fit sets apart the premises that are too tall, and then the widest until the rest fit.
func (r room) fit(p *proof) {
	above := -premiseGap
	for _, premise := range p.premises {
		premise.apart = premise.height >= r.height
		above += premise.widthInPlace() + premiseGap
	}
	if above > r.width {
		for _, premise := range slices.SortedStableFunc(slices.Values(p.premises), widerFirst) {
			if above > r.width {
				above += nameWidth - premise.widthInPlace()
				premise.apart = true
			}
		}
	}
	if p.crowded = above > r.width; p.crowded {
		above = 2*nameWidth + premiseGap
	}
	p.width, p.height = max(above, r.measure(p.conclusion))+len(p.rule), 1
	for _, premise := range p.premises {
		if !premise.apart {
			p.height = max(p.height, premise.height+1)
		}
	}
}

func widerFirst(a, b *proof) int { return cmp.Compare(b.width, a.width) }

func (p *proof) widthInPlace() int {
	if p.apart {
		return nameWidth
	}
	return p.width
}

// namePremises puts a name in place of each proof above p that is apart, and adds it to the pieces.
func namePremises(p *proof, pieces []piece) []piece {
	for i, premise := range p.premises {
		if premise.apart {
			name := Numbered("D", len(pieces)+1)
			p.premises[i] = &proof{conclusion: name, failed: premise.failed}
			pieces = append(pieces, piece{name, premise})
		} else {
			pieces = namePremises(premise, pieces)
		}
	}
	if p.crowded {
		p.premises = []*proof{{conclusion: p.premises[0].conclusion + " … " + p.premises[len(p.premises)-1].conclusion}}
	}
	return pieces
}

// Numbered writes a letter with a subscript: E₁₂.
func Numbered(letter string, number int) string {
	return letter + strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(number))
}
