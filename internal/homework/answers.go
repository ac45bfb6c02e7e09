// Package homework has the two files of homework that the page and the command
// line share: a student's answers, and a table of marks for a spreadsheet.
package homework

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/rung/rung/internal/wire"
)

const (
	// Extension ends the name of a file of answers. What a file is, though, is told from its text.
	Extension = ".answers"
	// MaxMiB is the size limit of a submission.
	MaxMiB = 1

	format  = "rung-answers"
	version = 1
)

// The ways in which a file of answers can be wrong.
var (
	ErrDamaged = errors.New("the file is not one of answers")
	ErrNewer   = errors.New("the answers are of a later format")
)

// Answers are what a student hands in. They hold no verdict, since a student could edit that.
type Answers struct {
	Name string `json:"name"`
	// Lesson is the lesson's title.
	Lesson  string   `json:"lesson"`
	Answers []Answer `json:"answers"`
}

// Answer is an attempt, and the number that its exercise had in the student's copy.
type Answer struct {
	Exercise int `json:"exercise"`
	wire.Attempt
}

type file struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Answers
}

// Encode writes the file.
func (a Answers) Encode() string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(file{format, version, a}) // plain data, which cannot fail
	return text.String()
}

// IsAnswers tells a file of answers, whole or not, from a program.
func IsAnswers(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") || strings.Contains(text, `"`+format+`",`)
}

// Decode reads what Encode wrote, also with the lines around it that a mail or a chat adds.
func Decode(text string) (Answers, error) {
	var read file
	_, inside, _ := strings.Cut(text, "{")
	err := json.NewDecoder(strings.NewReader("{" + inside)).Decode(&read)
	switch {
	case read.Format == format && read.Version > version:
		return Answers{}, ErrNewer
	case err != nil || read.Format != format:
		return Answers{}, ErrDamaged
	}
	return read.Answers, nil
}
