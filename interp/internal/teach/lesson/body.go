package lesson

import (
	"strings"
)

// blank stands in a starter for each {{hole}} of the model answer.
const blank = `error("TODO")`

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
			r.readTest(line, entry[len("?"):])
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
	if text == "" {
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
		hole, after, closes := cutOutsideStrings(rest, "}}")
		if !closes {
			r.fail(r.line+1+strings.Count(program.String(), "\n"), "lesson.hole-unclosed")
		}
		program.WriteString(hole)
		starter.WriteString(blank)
		text = after
	}
	r.program, r.starter = program.String(), starter.String()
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
	expression, expected, found := cutOutsideStrings(text, "=>")
	if expression = strings.TrimSpace(expression); !found || expression == "" {
		r.fail(line, "lesson.test-shape")
		return
	}
	r.tests = append(r.tests, test{line, expression, r.readAnswer(line, expected)})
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
