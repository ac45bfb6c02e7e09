package homework

import (
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// Reasons lists what is wrong with a file, and why each exercise failed.
func Reasons(grade wire.Grade, language message.Language) (reasons []string) {
	if grade.Problem != "" {
		reasons = append(reasons, grade.Problem)
	}
	for i, mark := range grade.Exercises {
		if mark.Reason != "" {
			reasons = append(reasons, message.New("grade.exercise", i+1, mark.Reason).In(language))
		}
	}
	return reasons
}

// CSV writes the grades of one lesson, with 1 or 0 for each exercise. There must be at least one.
func CSV(grades []wire.Grade, language message.Language) string {
	head := []string{"file", "name", "passed", "total"}
	for i := range grades[0].Exercises {
		head = append(head, "exercise "+strconv.Itoa(i+1))
	}
	rows := [][]string{append(head, "reasons")}
	for _, grade := range grades {
		row := []string{asText(grade.File), nameAsText(grade.Name), strconv.Itoa(grade.Passed), strconv.Itoa(grade.Total)}
		for _, mark := range grade.Exercises {
			point := "0"
			if mark.Passed {
				point = "1"
			}
			row = append(row, point)
		}
		rows = append(rows, append(row, asText(strings.Join(Reasons(grade, language), " "))))
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(rows) // writing to memory cannot fail
	return text.String()
}

// asText puts an apostrophe before what a spreadsheet would run as a formula.
// Where the decimal mark is a comma, a spreadsheet starts a cell after each semicolon.
func asText(cell string) string {
	pieces := strings.Split(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell), ";")
	for i, piece := range pieces {
		if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(piece, " \u3000\"")); strings.ContainsRune("=+-@＝＋－＠", first) {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}

// nameAsText also keeps a student's number, such as 007 or 3-12, from becoming 7 or a date.
func nameAsText(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) {
		return "'" + asText(name)
	}
	return asText(name)
}
