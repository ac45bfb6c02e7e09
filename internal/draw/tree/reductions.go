package tree

import (
	"strings"

	"github.com/rung/rung/internal/wire"
)

// ReductionsText writes each term under the one before. What a step printed or renamed follows it, as a comment.
func ReductionsText(reductions []wire.Reduction, cutShort bool) string {
	var out strings.Builder
	arrow := "  "
	for _, reduction := range reductions {
		out.WriteString(arrow + strings.ReplaceAll(reduction.Text, "\n", "\n  ") + "\n")
		for line := range strings.Lines(reduction.Printed) {
			out.WriteString("  -- print: " + line)
		}
		if reduction.Renames {
			out.WriteString("  -- " + reduction.Sentence + "\n")
		}
		arrow = "→ "
	}
	if cutShort {
		out.WriteString("→ …\n")
	}
	return out.String()
}

const reductionsPreamble = `\documentclass{article}
\usepackage[a4paper,margin=20mm]{geometry}
% \reduction{arrow}{line}: one line of a term. \redex{part}: what the next step rewrites.
\newcommand{\reduction}[2]{\noindent\hangindent7em\makebox[5em][r]{#1\ }{\usefont{OT1}{cmtt}{m}{n}#2}\par}
\newcommand{\by}[1]{{\tiny\usefont{OT1}{cmss}{m}{n}#1}\ $\to$}
\newcommand{\redex}[1]{\underline{#1}}
` + codepointMacro + `\pagestyle{empty}
\begin{document}
\footnotesize\raggedright
`

// longestLine is what a page holds. A longer line is broken, as TeX reads no very long ones.
const longestLine = 96

// ReductionsLaTeX writes the terms as a whole document, for pdflatex, with each redex underlined.
func ReductionsLaTeX(reductions []wire.Reduction, cutShort bool) string {
	var out strings.Builder
	out.WriteString(reductionsPreamble)
	for i, reduction := range reductions {
		arrow := ""
		if i > 0 {
			arrow = `\by{` + reduction.Rule + "}"
		}
		for _, line := range linesOf(reduction.Text) {
			text, start := reduction.Text[line.Start:line.End], line.Start
			indent := len(text) - len(strings.TrimLeft(text, " "))
			from := min(max(reduction.Redex.Start-start, indent), len(text))
			to := min(max(reduction.Redex.End-start, from), len(text))
			written := latexText(text[:from])
			if from < to {
				written += `\redex{` + latexText(text[from:to]) + "}"
			}
			out.WriteString(`\reduction{` + arrow + "}{" + written + latexText(text[to:]) + "}\n")
			arrow = ""
		}
		out.WriteString("\\smallskip\n")
	}
	if cutShort {
		out.WriteString("\\reduction{$\\to$}{$\\ldots$}\n")
	}
	out.WriteString("\\end{document}\n")
	return out.String()
}

func linesOf(text string) (lines []wire.Bytes) {
	start, columns := 0, 0
	for i, char := range text {
		if char == '\n' {
			lines, start, columns = append(lines, wire.Bytes{Start: start, End: i}), i+1, 0
		} else if columns++; columns > longestLine {
			lines, start, columns = append(lines, wire.Bytes{Start: start, End: i}), i, 1
		}
	}
	return append(lines, wire.Bytes{Start: start, End: len(text)})
}
