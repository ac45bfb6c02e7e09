package lesson

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/spelling"
)

// fence is a block of code whose opening line says "rung".
type fence struct {
	line  int      // of the opening line
	words []string // those after "rung"
	body  []string
	// offset is where its backticks start.
	offset int
}

// readListing reports whether a block of code has become the lesson's last task.
func (r *proseReader) readListing(block *ast.CodeBlock) (isTask bool) {
	d := r.document
	line, text := d.lineAt(block.Pos()), strings.TrimSuffix(block.Value.Str(d.source), "\n")
	words, body := strings.Fields(block.Info.Str(d.source)), strings.Split(text, "\n")
	if block.CodeBlockKind == ast.CodeBlockKindIndented {
		if i := slices.IndexFunc(body, opensRungFence); i >= 0 {
			r.complain(line+i, "lesson.fence-indented")
		}
		return false
	}
	if d.after[block] == 0 {
		r.complain(line, "lesson.fence-unclosed")
	}
	switch {
	case len(words) > 0 && strings.EqualFold(words[0], "rung"):
		return r.addTask(fence{line, words[1:], body, block.Pos()})
	case wordsMeanRung(words) || len(words) == 0 && bodyMeansRung(body):
		r.complain(line, "lesson.fence-not-run")
	}
	return false
}

// wordsMeanRung recognises `rung,lex`, `{.rung}`, `rugn`, `lex rung` and `predict lex`.
func wordsMeanRung(words []string) bool {
	if len(words) == 0 {
		return false
	}
	isRung := func(word string) bool { return word == "rung" || spelling.Nearest(word, []string{"rung"}) != "" }
	pieces := strings.FieldsFunc(strings.ToLower(plain(words[0])), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(pieces, func(piece string) bool {
		return isRung(piece) || strings.HasPrefix(piece, "rung") || slices.Contains(exerciseKinds, wire.TaskKind(piece))
	}) || semanticsNamed(words[0]) != nil && len(words) > 1 || slices.Contains(words, "rung")
}

// bodyMeansRung recognises a program that is followed by a claim or a test.
func bodyMeansRung(body []string) bool {
	end := nextEntry(body, 0)
	program := strings.NewReplacer("{{", "", "}}", "").Replace(strings.Join(body[:end], "\n"))
	return end < len(body) && strings.Contains(body[end], "=>") && parse(program, "") != nil
}

// opensRungFence also accepts the marks that are typed by mistake for three backticks.
func opensRungFence(line string) bool {
	line = plain(line)
	info := strings.TrimLeft(line, "`~'´‘’")
	return len([]rune(line))-len([]rune(info)) >= 2 && !strings.ContainsAny(info, "`~'") && wordsMeanRung(strings.Fields(info))
}

func (r *proseReader) checkMistypedFence(paragraph *ast.Paragraph) {
	for _, line := range paragraph.Source() {
		if opensRungFence(line.Str(r.document.source)) {
			r.complain(r.document.lineAt(line.Start), "lesson.fence-mistyped")
		}
	}
}
