// Package foreign runs a student's interpreter as a command that reads terms and writes answers, a line for each.
// The command may buffer its output, die or hang, so only a run on one term says anything about a missing line.
package foreign

import (
	"context"
	"slices"
	"time"

	"github.com/rung/rung/internal/wire"
)

// Command is a wire.Foreign.
type Command struct {
	// Context ends the running process when it is cancelled.
	Context context.Context
	Args    []string
	// Timeout is how long one term may take, with the command's start.
	Timeout time.Duration

	// slowest is the longest wait for a line that did come.
	slowest time.Duration
}

// TooManyLines is the error for a command that writes more lines than it has read.
type TooManyLines struct{ Line string }

func (e TooManyLines) Error() string { return "more lines than terms: " + e.Line }

const (
	mostTermsInARun = 2000
	// A run that leaves terms unanswered is followed by so many shorter ones.
	pieces = 8
)

// Answer implements wire.Foreign.
func (c *Command) Answer(terms []string, hasty bool, each func(wire.Answer) bool) error {
	pending := slices.Collect(slices.Chunk(terms, mostTermsInARun))
	if c.slowest == 0 { // One term shows how long the command takes to start.
		pending = divide(terms)
	}
	for len(pending) > 0 {
		batch := pending[0]
		pending = pending[1:]
		ran, err := c.run(batch, c.patience(hasty || len(batch) > 1))
		if err != nil {
			return err
		}
		answers := ran.answers(len(batch))
		for _, answer := range answers {
			if !each(answer) {
				return nil
			}
		}
		pending = append(divide(batch[len(answers):]), pending...)
	}
	return nil
}

// divide sets the first term apart: it is the one at fault, if the command does not buffer.
func divide(terms []string) [][]string {
	if len(terms) == 0 {
		return nil
	}
	return slices.AppendSeq([][]string{terms[:1]}, slices.Chunk(terms[1:], 1+len(terms)/pieces))
}

// patience is how long to wait for the next line. It is short where giving up too early costs only another run.
func (c *Command) patience(short bool) time.Duration {
	if short && c.slowest > 0 {
		return min(c.Timeout, 200*time.Millisecond+3*c.slowest)
	}
	return c.Timeout
}
