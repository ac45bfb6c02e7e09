package judge

import (
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// readResult is resultOf for a value that is written out, in Haskell, Python, JSON or Rung: `VT [VN (-1), VB True]`.
func readResult(line string) string {
	if len(line) > 10*longestText {
		return opaque
	}
	r := lineReader{rest: line}
	if result := r.value(); r.peek() == 0 {
		return result
	}
	return opaque
}

type lineReader struct{ rest string }

// peek is the next byte that is no space, or 0.
func (r *lineReader) peek() byte {
	if r.rest = strings.TrimSpace(r.rest); r.rest == "" {
		return 0
	}
	return r.rest[0]
}

func (r *lineReader) atEnd() bool { return strings.IndexByte("\x00,;)]", r.peek()) >= 0 }

// value reads an atom, or a constructor with its fields.
func (r *lineReader) value() string {
	var atoms []string
	isConstructor := r.peek() != 0 && syntax.IsCapitalised(r.rest)
	for !r.atEnd() {
		atoms = append(atoms, r.atom())
	}
	switch {
	case len(atoms) == 1:
		return atoms[0]
	case len(atoms) == 2 && isConstructor:
		return atoms[1]
	}
	return opaque
}

func (r *lineReader) atom() string {
	switch opener := r.peek(); opener {
	case '(', '[':
		return r.group(opener)
	case '"', '\'':
		content, rest, _ := strings.Cut(r.rest[1:], string(opener)) // No string that is tried has a quote or an escape.
		r.rest = rest
		return value.Quote(content)
	}
	end := strings.IndexAny(r.rest+" ", " \t\x00,;()[]\"")
	word := r.rest[:end]
	r.rest = r.rest[end:]
	if n, err := strconv.Atoi(word); err == nil {
		return strconv.Itoa(n)
	}
	if word = strings.ToLower(word); word == "true" || word == "false" {
		return word
	}
	return opaque
}

// group reads what stands in brackets: a list, a tuple, or one value.
func (r *lineReader) group(opener byte) string {
	var items []string
	separated := false
	for r.rest = r.rest[1:]; ; r.rest, separated = r.rest[1:], true {
		if !r.atEnd() {
			items = append(items, r.value())
		}
		if next := r.peek(); next != ',' && next != ';' {
			break
		}
	}
	if r.peek() == 0 {
		return opaque
	}
	if r.rest = r.rest[1:]; opener == '(' && len(items) == 1 && !separated {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}
