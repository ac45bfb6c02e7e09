package lesson

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

// idLength is that of a checksum. A prime follows it for each earlier block with the same one.
const idLength = 8

// isID keeps authors from inventing names such as ex1: a browser stores the answers to all lessons under their ids alone.
func isID(word string) bool {
	digits := strings.TrimRight(word, "'")
	return len(digits) == idLength && strings.Trim(digits, "0123456789abcdef") == ""
}

// newID is the checksum of a block without its hidden tests.
func (l *Lesson) newID(words, body []string) string {
	text := strings.Join(slices.Concat(words, withoutHiddenTests(body)), "\n")
	id := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text)))
	for l.find(id) != nil {
		id += "'"
	}
	return id
}

// trimEnds drops the spaces at the ends of lines, as many editors do when they save.
func trimEnds(lines []string) (trimmed []string) {
	for _, line := range lines {
		trimmed = append(trimmed, strings.TrimRight(line, " \t"))
	}
	return trimmed
}

// withoutHiddenTests also drops the blank lines that set hidden tests off as a paragraph of their own.
func withoutHiddenTests(body []string) (kept []string) {
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	trimmed := func(lines []string) []string {
		for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
			lines = lines[:len(lines)-1]
		}
		return lines
	}
	for len(body) > 0 {
		entry := body[:nextEntry(body, 1)]
		body = body[len(entry):]
		if strings.HasPrefix(entry[0], hiddenMark) {
			if entry = entry[len(trimmed(entry)):]; len(entry) > 0 || len(body) == 0 {
				kept = trimmed(kept)
			}
		}
		kept = append(kept, entry...)
	}
	return kept
}

func (l *Lesson) find(id string) *task {
	if i := slices.IndexFunc(l.tasks, func(t *task) bool { return t.id == id || t.handoutID == id }); i >= 0 {
		return l.tasks[i]
	}
	return nil
}
