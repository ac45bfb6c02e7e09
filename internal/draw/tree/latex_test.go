package tree

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/rung/rung/internal/wire"
)

// runIn runs a program in a folder and returns what it printed. It skips the test if the program is missing.
func runIn(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program + " is not installed")
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, printed)
	}
	return string(printed)
}

// typeset makes tree.pdf in a new folder.
func typeset(t *testing.T, document string) (folder, log string) {
	t.Helper()
	folder = t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "tree.tex"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder, runIn(t, folder, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "tree.tex")
}

func TestLaTeXCompiles(t *testing.T) {
	for name, shape := range shapes() {
		if _, log := typeset(t, LaTeX(shape)); strings.Contains(log, "Overfull") {
			t.Errorf("%s:\n%s", name, log)
		}
	}
}

func TestReductionsPrintAsWritten(t *testing.T) {
	terms := []wire.Reduction{
		{Text: `(λmy_x. my_x ++ "\input{%}") "<&>"`, Rule: "start", Redex: wire.Bytes{End: 35}},
		{Text: "letrec f n =\n  " + strings.Repeat("n + ", 60) + "1\nin f 0", Rule: "beta", Redex: wire.Bytes{Start: 7, End: 150}},
	}
	folder, log := typeset(t, ReductionsLaTeX(terms, true))
	if strings.Contains(log, "Overfull") {
		t.Error(log)
	}
	printed := squeezed(runIn(t, folder, "pdftotext", "-layout", "tree.pdf", "-"))
	for _, term := range terms {
		if !strings.Contains(printed, squeezed(term.Text)) {
			t.Errorf("%s\nis not in\n%s", term.Text, printed)
		}
	}
}

// The macros and the trees are copied into another document, as docs/derivations.md advises.
func TestLaTeXPrintsTextAsWrittenInAnyDocument(t *testing.T) {
	lines := []string{"my_x < 2", "-- --- << >> ,, '' `` !` ?` ff fi", `"a "o ~n 'e 1.5 x := y; z?`, "año ¿qué? ¡sí! über ß λ π"}
	for first := '!'; first <= '~'; first += 32 {
		var line []rune
		for char := first; char <= min(first+31, '~'); char++ {
			line = append(line, char)
		}
		lines = append(lines, string(line))
	}
	shape := shaped(len(lines), func(i int) int { return i - 1 })
	for i, line := range lines {
		shape.Nodes[i].Expression = line
		shape.Legend = append(shape.Legend, wire.Definition{Name: "L", Text: line})
	}
	preamble, body, _ := strings.Cut(LaTeX(shape), "\\begin{document}\n")
	macros := preamble[strings.Index(preamble, `\newcommand`):strings.Index(preamble, `\renewcommand`)]
	trees := body[strings.Index(body, `\fit`):]
	// babel gives these characters a meaning of their own in Spanish, German, French and other languages.
	var shorthands strings.Builder
	for _, char := range `"<>~|;!?:` {
		shorthands.WriteString(`\catcode` + strconv.Itoa(int(char)) + `=13 \def` + string(char) + "{shorthand}")
	}
	for name, setup := range map[string]struct{ preamble, body string }{
		"plain":      {},
		"T1, italic": {`\usepackage[T1]{fontenc}`, `\itshape`},
		"shorthands": {"", shorthands.String()},
	} {
		folder, _ := typeset(t, `\documentclass{article}\usepackage{graphicx}\pagestyle{empty}`+
			setup.preamble+macros+`\begin{document}`+setup.body+trees)
		printed := squeezed(runIn(t, folder, "pdftotext", "-raw", "tree.pdf", "-"))
		for _, line := range lines {
			if strings.Count(printed, squeezed(line)) != 2 {
				t.Errorf("%s: %s is not in both the tree and the legend of\n%s", name, line, printed)
			}
		}
	}
}

// squeezed drops what pdftotext cannot tell: where spaces are, a dotless i under an accent
// from an i, and the tilde over an n from one before it.
func squeezed(text string) string {
	return norm.NFD.String(strings.NewReplacer(" ", "", "\n", "", "ı", "i", "ñ", "~n").Replace(text))
}

func TestLaTeXText(t *testing.T) {
	for text, want := range map[string]string{
		`a_b \x %`: `a\char95{}b\ \char92{}x\ \char37{}`,
		"ñí":       `\~{n}\'{\i}`,
		"合":        `\codepoint{5408}`,
		"E₁₂":      "E$_1$$_2$",
	} {
		if got := latexText(text); got != want {
			t.Errorf("latexText(%s) = %s, want %s", strconv.Quote(text), got, want)
		}
	}
}
