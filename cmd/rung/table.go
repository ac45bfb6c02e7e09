package main

import (
	"strings"

	"github.com/rung/rung/internal/draw"
)

// table lines up columns by their width on a terminal, where a Japanese character takes two cells.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], draw.Columns(oneLine(cell)))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			cell = oneLine(cell)
			line += cell + strings.Repeat(" ", widths[i]-draw.Columns(cell)+2)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func oneLine(text string) string { return draw.Printable(strings.ReplaceAll(text, "\n", " ")) }
