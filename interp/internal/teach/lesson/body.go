package lesson

import (
	"strings"
	"unicode"

	"github.com/rung/rung/internal/wire"
)

const (
	// blank stands in a starter for each {{hole}} of the model answer.
	blank        = `error("` + blankMessage + `")`
	blankMessage = "TODO"
	hiddenMark   = "??"
)

// readBody splits a fence into its program and the claims and tests below it.
func (r *taskReader) readBody(lines []string) {
	end := nextEntry(lines, 0)
	r.readProgram(strings.TrimRight(strings.Join(lines[:end], "\n"), " \t\n"))
	for end < len(lines) {
		start := end
		end = nextEntry(lines, start+1)
		line, entry := r.line+1+start, strings.TrimSpace(strings.Join(lines[start:end], "\n"))
		if text, isClaim := strings.CutPrefix(entry, "=>"); isClaim {
			r.readClaim(line, text)
		} else {
			r.readTest(line, entry)
		}
	}
}

// nextEntry finds the next line that starts a claim or a test.
func nextEntry(lines []string, from int) int {
	for from < len(lines) && !strings.HasPrefix(lines[from], "=>") && !strings.HasPrefix(lines[from], "?") {
		from++
	}
	return from
}

func (r *taskReader) readProgram(text string) {
	isAnswer := r.kind != wire.TaskExample && r.kind != wire.TaskPredict
	if text == "" && (!isAnswer || !r.handout) {
		r.fail(r.line, "lesson.no-program")
	}
	var program, starter strings.Builder
	for {
		before, rest, opens := cutOutsideStrings(text, "{{")
		program.WriteString(before)
		starter.WriteString(before)
		if !opens {
			break
		}
		inside, after, closes := cutOutsideStrings(rest, "}}")
		if !closes {
			r.fail(r.line+1+strings.Count(program.String(), "\n"), "lesson.hole-unclosed")
		}
		r.holes = append(r.holes, hole{program.Len(), program.Len() + len(inside)})
		program.WriteString(inside)
		starter.WriteString(blank)
		text = after
	}
	r.program, r.starter = program.String(), starter.String()
	if isAnswer && r.holes == nil && !r.handout {
		r.starter = "" // all of it is the student's to write
	}
}

func (r *taskReader) readClaim(line int, text string) {
	c := claim{line: line}
	if where, rest, found := cutOutsideStrings(text, ":"); found && !strings.HasPrefix(rest, "=") && r.options.As == "" {
		for word := range strings.FieldsSeq(where) {
			if semanticsNamed(word) == nil {
				r.fail(line, "lesson.unknown-semantics", brief(word))
			}
			c.where = union(c.where, semanticsNamed(word))
		}
		text = rest
	}
	c.answer = r.readAnswer(line, text)
	r.claims = append(r.claims, c)
}

func (r *taskReader) readTest(line int, text string) {
	text, hidden := strings.CutPrefix(text, hiddenMark)
	expression, expected, found := cutOutsideStrings(strings.TrimPrefix(text, "?"), "=>")
	if expression = strings.TrimSpace(expression); !found || expression == "" {
		r.fail(line, "lesson.test-shape")
		return
	}
	t := test{line, expression, hidden, r.readAnswer(line, expected)}
	t.statesOutput = t.statesOutput || hasWord(expression, "print")
	r.tests = append(r.tests, t)
}

func (r *taskReader) readAnswer(line int, text string) answer {
	a := parseAnswer(text)
	if a.ending() == "" {
		r.fail(line, "lesson.no-answer")
	}
	return a
}

// cutOutsideStrings is strings.Cut for a mark that is in none of Rung's strings.
func cutOutsideStrings(text, mark string) (before, after string, found bool) {
	inString := false
	for i := 0; i < len(text); i++ {
		switch {
		case inString && text[i] == '\\':
			i++
		case text[i] == '"':
			inString = !inString
		case text[i] == '\n':
			inString = false
		case !inString && strings.HasPrefix(text[i:], mark):
			return text[:i], text[i+len(mark):], true
		}
	}
	return text, "", false
}

// hasWord reports whether a word stands by itself in a text, outside Rung's strings.
func hasWord(text, word string) bool {
	inName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\'' }
	for {
		before, after, found := cutOutsideStrings(text, word)
		if !found || strings.TrimRightFunc(before, inName) == before && strings.TrimLeftFunc(after, inName) == after {
			return found
		}
		text = word[1:] + after
	}
}
