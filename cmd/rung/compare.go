package main

import (
	"strconv"
	"strings"

	"github.com/rung/rung/internal/draw"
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
	return t.serve(c.input, request, t.printComparison)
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
	usual, verdict := commonestGroup(response.Results), t.say("cli.rows-agree")
	for _, result := range response.Results {
		mark := " "
		if result.Group != usual {
			mark, verdict = disagrees, t.say("cli.rows-disagree", disagrees, usual)
		}
		steps := message.Count(result.Steps).In(t.language)
		rows = append(rows, []string{mark, result.Semantics, result.Group, outcomeCell(result), outputCell(result.Output), steps})
	}
	t.out.Print(table(rows) + "\n" + verdict + "\n")
}

// commonestGroup is the first of them, if several are as common.
func commonestGroup(results []interp.Result) (commonest string) {
	sizes := map[string]int{}
	for _, result := range results {
		sizes[result.Group]++
	}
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

// table lines up columns by their width on a terminal, where a Japanese character takes two cells.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], draw.Columns(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += strings.ReplaceAll(cell, "\n", " ") + strings.Repeat(" ", widths[i]-draw.Columns(cell)+2)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
