package tree

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// The document needs nothing beyond a basic TeX installation. Its macros are copied into other
// documents, so they choose the font themselves: latexChar writes that font's character codes.
const preamble = `\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{graphicx}
% \infer{rule}{premises}{conclusion}
\newcommand{\infer}[3]{{\usefont{OT1}{cmtt}{m}{n}%
  \begin{tabular}[b]{@{}c@{}}#2\\\hline#3\end{tabular}\raisebox{2ex}{\,\tiny\usefont{OT1}{cmss}{m}{n}#1}}}
` + codepointMacro + `% \fit{line}: shrunk if it is wider than the page.
\newcommand{\fit}[1]{\sbox0{\usefont{OT1}{cmtt}{m}{n}#1}%
  \noindent\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\par}
\renewcommand{\arraystretch}{1.25}
\pagestyle{empty}
\begin{document}
\footnotesize
`

const codepointMacro = `% \codepoint{hex}: a character for which pdflatex has no font.
\newcommand{\codepoint}[1]{{\tiny\usefont{OT1}{cmss}{m}{n}$\langle$U+#1$\rangle$}}
`

const codepointColumns = 6

var pageRoom = room{width: 165, height: 14, measure: func(text string) (columns int) {
	for _, char := range text {
		if _, printable := latexChar(char); printable {
			columns++
		} else {
			columns += codepointColumns
		}
	}
	return columns
}}

// LaTeX writes the tree as a whole document, for pdflatex: inference rules, and then the legend.
func LaTeX(t *wire.Tree) string {
	var out strings.Builder
	out.WriteString(preamble)
	for _, piece := range split(t, pageRoom) {
		out.WriteString(`\fit{`)
		if piece.name != "" {
			out.WriteString(latexText(piece.name) + `:\quad`)
		}
		out.WriteString("%\n")
		inference(&out, piece.root, "")
		out.WriteString("}\\bigskip\n")
	}
	for _, definition := range t.Legend {
		out.WriteString(`\fit{` + latexText(definition.String()) + "}\n")
	}
	if sentence := t.CutShort; sentence != "" {
		if strings.Contains(latexText(sentence), `\codepoint`) { // pdflatex cannot set Japanese
			sentence = CutShort.In(message.English)
		}
		out.WriteString(`\bigskip\fit{` + latexText(sentence) + "}\n")
	}
	out.WriteString("\\end{document}\n")
	return out.String()
}

func inference(out *strings.Builder, p *proof, indent string) {
	if p.rule == "" {
		out.WriteString(indent + latexText(p.conclusion))
		return
	}
	out.WriteString(indent + `\infer{` + latexText(p.rule) + "}{")
	for i, premise := range p.premises {
		if i > 0 {
			out.WriteString(`\qquad`)
		}
		out.WriteString("%\n")
		inference(out, premise, indent+"  ")
	}
	out.WriteString("}{" + latexText(p.conclusion) + "}")
}

func latexText(text string) string {
	var out strings.Builder
	for _, char := range text {
		written, _ := latexChar(char)
		out.WriteString(written)
	}
	return out.String()
}

var symbols = map[rune]string{
	' ': `\ `, '\'': `\char13{}`, '`': `\char18{}`, '¿': `\char15{}`, '¡': `\char14{}`, 'ß': `\ss{}`,
	'⟦': `$[\![$`, '⟧': `$]\!]$`, '⟨': `$\langle$`, '⟩': `$\rangle$`, '∅': `$\emptyset$`, '…': `$\ldots$`,
	'∘': `$\circ$`, '□': `\framebox[1ex]{\rule{0pt}{.3ex}}`, '✗': `$\times$`, '≈': `$\approx$`, '→': `$\to$`, '′': `$'$`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'θ': `$\theta$`, 'κ': `$\kappa$`,
	'λ': `$\lambda$`, 'μ': `$\mu$`, 'π': `$\pi$`, 'ρ': `$\rho$`, 'σ': `$\sigma$`, 'τ': `$\tau$`, 'φ': `$\varphi$`,
	'ω': `$\omega$`, 'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Ω': `$\Omega$`,
}

var accents = map[rune]string{0x300: "\\`", 0x301: `\'`, 0x302: `\^`, 0x303: `\~`, 0x308: `\"`, 0x327: `\c`}

// latexChar writes a character so that it is text: never a command, nor one of the shorthands of babel.
func latexChar(char rune) (written string, printable bool) {
	switch {
	case symbols[char] != "":
		return symbols[char], true
	case strings.ContainsRune(`\{}$&#^_%~"<>|;!?:`, char):
		return fmt.Sprintf(`\char%d{}`, char), true
	case ' ' < char && char <= '~':
		return string(char), true
	case '₀' <= char && char <= '₉':
		return fmt.Sprintf(`$_%d$`, char-'₀'), true
	}
	if parts := []rune(norm.NFD.String(string(char))); len(parts) == 2 && parts[0] <= 'z' && accents[parts[1]] != "" {
		return accents[parts[1]] + "{" + strings.Replace(string(parts[0]), "i", `\i`, 1) + "}", true
	}
	return fmt.Sprintf(`\codepoint{%04X}`, char), false
}
