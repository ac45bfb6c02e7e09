// Package travel turns a user's moves through a run into as few requests as
// possible, so that keys and a dragged slider never wait in line for the engine.
package travel

import "math"

// End is past the last step of any run.
const End = math.MaxInt64

// Move is one thing that the user asked for.
type Move struct {
	absolute bool
	steps    int64
	// Seek names a move whose end only the engine knows. Line is for "line", and Count for "forward" and "back".
	Seek        string
	Line, Count int
}

// The moves that need no argument.
var (
	Forward = Move{steps: 1}
	Back    = Move{steps: -1}
	Over    = Move{Seek: "over"}
	Out     = Move{Seek: "out"}
)

// To goes to a step.
func To(step int64) Move { return Move{absolute: true, steps: step} }

// ToLine goes on to the next step on a line of the program.
func ToLine(line int) Move { return Move{Seek: "line", Line: line} }

// mostSeeks may wait at once. More are dropped, or a held key would go on acting long after it was let go.
const mostSeeks = 8

// Plan is the moves that are not made yet. Its zero value is empty.
type Plan struct {
	// Sparse is true if only some steps have a state, so that the engine must find the next.
	Sparse bool
	moves  []Move
	seeks  int
}

// Empty reports whether all moves are made.
func (p *Plan) Empty() bool { return len(p.moves) == 0 }

// Add puts a move after the others or, if it makes them pointless, in their place.
func (p *Plan) Add(move Move) {
	switch {
	case move.absolute:
		*p = Plan{Sparse: p.Sparse}
	case move.Seek != "" && p.seeks == mostSeeks:
		return
	case move.Seek != "":
		p.seeks++
	}
	p.moves = append(p.moves, move)
}

// Next takes the moves that one request can make, from a step of a run that ends
// at last: to another step, and then perhaps a seek from there.
func (p *Plan) Next(from, last int64) (step int64, seek Move) {
	step = from
	for !p.Empty() && seek.Seek == "" {
		move := p.moves[0]
		p.moves = p.moves[1:]
		switch {
		case move.Seek != "":
			seek = move
			p.seeks--
		case move.absolute:
			step = move.steps
		case p.Sparse:
			seek = Move{Seek: "forward", Count: 1}
			if move == Back {
				seek.Seek = "back"
			}
			for ; !p.Empty() && p.moves[0] == move; p.moves = p.moves[1:] {
				seek.Count++
			}
		case step < End || move.steps < 0:
			step += move.steps
		}
		step = max(0, min(step, last))
	}
	return step, seek
}
