// Package course is what the Lessons view knows without a browser: the
// contents, a student's progress, and the lessons that a teacher has handed out.
package course

import (
	"slices"
	"strings"
)

// Part is a run of lessons under one heading.
type Part struct {
	Name    string
	Lessons []string
}

// Contents are the parts of the course, in order.
type Contents []Part

// ReadContents reads lines of the form "part: lesson lesson …".
func ReadContents(text string) (contents Contents) {
	for line := range strings.Lines(text) {
		if name, lessons, ok := strings.Cut(line, ":"); ok {
			contents = append(contents, Part{name, strings.Fields(lessons)})
		}
	}
	return contents
}

// Lessons lists the lessons of all parts.
func (c Contents) Lessons() (names []string) {
	for _, part := range c {
		names = append(names, part.Lessons...)
	}
	return names
}

// Beside gives the lesson so many places after the named one, or "" if there is none.
func (c Contents) Beside(name string, places int) string {
	names := c.Lessons()
	if at := slices.Index(names, name); at >= 0 && 0 <= at+places && at+places < len(names) {
		return names[at+places]
	}
	return ""
}
