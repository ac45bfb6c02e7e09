package main

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rung/rung/internal/comparison"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

type compareCommand struct {
	input
	limits
	Readable bool
	With     []string `placeholder:"A,B,…"`
}

func (c *compareCommand) run(t *terminal) int {
	request := with(interp.Request{Command: "compare", With: c.With, Readable: c.Readable}, c.limits)
	early := &earlyRows{terminal: t}
	if !c.JSON {
		request.OnResult = early.add
	}
	return t.serve(c.input, request, func(response interp.Response) {
		early.stop()
		t.printComparison(response)
	})
}

// earlyRows writes the rows of a slow comparison to standard error as they end.
// The table must wait for them all, since its marks and widths depend on every row.
type earlyRows struct {
	*terminal
	mutex sync.Mutex
	held  []interp.Result
	timer *time.Timer
	slow  bool
}

// A comparison that ends this soon after its first row needs nothing but its table.
const quickComparison = 300 * time.Millisecond

func (e *earlyRows) add(row interp.Result) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.timer == nil {
		e.timer = time.AfterFunc(quickComparison, func() {
			e.mutex.Lock()
			defer e.mutex.Unlock()
			e.slow = true
			e.release()
		})
	}
	if e.held = append(e.held, row); e.slow {
		e.release()
	}
}

func (e *earlyRows) release() {
	for _, row := range e.held {
		outcome := strings.TrimSpace(outcomeCell(row) + "  " + outputCell(row.Output))
		e.complain(e.say("cli.row-ended", row.Semantics, oneLine(outcome), message.Count(row.Steps)))
	}
	e.held = nil
}

func (e *earlyRows) stop() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.held = nil
}

const (
	disagrees = "*"
	cellWidth = 60
)

func (t *terminal) printComparison(response interp.Response) {
	if len(response.Results) == 0 {
		return
	}
	rows := [][]string{{" "}}
	for _, heading := range []string{"semantics", "group", "value", "output", "steps"} {
		rows[0] = append(rows[0], t.say("cli.column."+heading))
	}
	usual := commonestGroup(response.Results)
	for _, result := range response.Results {
		mark := " "
		if result.Group == "" {
			mark = comparison.NoOutcome
		} else if result.Group != usual {
			mark = disagrees
		}
		steps := message.Count(result.Steps).In(t.language)
		rows = append(rows, []string{mark, result.Semantics, cmp.Or(result.Group, "-"), outcomeCell(result), outputCell(result.Output), steps})
	}
	t.out.Print(table(rows) + "\n")
	if response.Error != nil {
		return // It was stopped, or Rung failed: the error takes the place of a verdict.
	}
	differ := func(int) message.Message { return message.New("cli.rows-disagree", disagrees, usual) }
	for _, sentence := range comparison.Verdict(response.Results, message.New("cli.rows-agree"), differ) {
		t.out.Print(sentence.In(t.language) + "\n")
	}
}

// commonestGroup is the first of them, if several are as common.
func commonestGroup(results []interp.Result) (commonest string) {
	sizes := map[string]int{}
	for _, result := range results {
		sizes[result.Group]++
	}
	delete(sizes, "")
	for _, result := range results {
		if sizes[result.Group] > sizes[commonest] {
			commonest = result.Group
		}
	}
	return commonest
}

func outcomeCell(result interp.Result) string {
	if result.Error != nil {
		return clip(result.Error.Error())
	}
	return clip(*result.Value)
}

func outputCell(output string) string {
	if output == "" {
		return ""
	}
	return strconv.Quote(clip(output))
}

func clip(text string) string {
	count := 0
	for offset := range text {
		if count++; count > cellWidth {
			return text[:offset] + "…"
		}
	}
	return text
}
