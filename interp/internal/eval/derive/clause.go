package derive

import (
	"slices"
	"strings"
)

// clauseFinder finds the case for a form in an evaluator's source. gofmt's
// indentation makes that a matter of lines, and Go's parser is too large for the page.
type clauseFinder struct {
	lines []string
	found map[[2]string][2]int
}

// find is the first and last line, from 1, of the function's case for the rule, or else of its default.
func (f *clauseFinder) find(function, rule string) [2]int {
	key := [2]string{function, rule}
	if lines, ok := f.found[key]; ok {
		return lines
	}
	if f.found == nil {
		f.found = map[[2]string][2]int{}
	}
	f.found[key] = f.search(function, rule)
	return f.found[key]
}

func (f *clauseFinder) search(function, rule string) [2]int {
	start := slices.IndexFunc(f.lines, func(line string) bool {
		return strings.HasPrefix(line, "func ") && strings.Contains(line, " "+function+"(")
	})
	if start < 0 {
		return [2]int{}
	}
	first := start
	for i := start; i < len(f.lines) && f.lines[i] != "}"; i++ {
		head, _, _ := strings.Cut(strings.TrimSpace(f.lines[i]), ":")
		forms, isCase := strings.CutPrefix(head, "case ")
		if isCase && slices.Contains(strings.Split(forms, ", "), "*core."+rule) {
			return f.block(i)
		}
		if head == "default" {
			first = i
		}
	}
	return f.block(first)
}

// block is the line at first and those after it that are indented further.
func (f *clauseFinder) block(first int) [2]int {
	deeper := strings.Repeat("\t", len(f.lines[first])-len(strings.TrimLeft(f.lines[first], "\t"))+1)
	last := first
	for i := first + 1; i < len(f.lines) && (f.lines[i] == "" || strings.HasPrefix(f.lines[i], deeper)); i++ {
		if f.lines[i] != "" {
			last = i
		}
	}
	return [2]int{first + 1, last + 1}
}
