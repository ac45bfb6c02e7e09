// Package message holds every sentence that Rung shows, in each of its
// languages. Code names a sentence by its id and never spells it out.
package message

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Language is a two-letter language code. One that Rung lacks reads as English.
type Language string

// The languages of the catalogue.
const (
	English  Language = "en"
	Spanish  Language = "es"
	Japanese Language = "ja"
)

// Languages lists the languages in which every message is written.
var Languages = []Language{English, Spanish, Japanese}

// Match picks the language for a tag such as "es-AR" or "ja_JP.UTF-8".
func Match(tag string) Language {
	if end := strings.IndexAny(tag, "-_.@"); end >= 0 {
		tag = tag[:end]
	}
	if language := Language(strings.ToLower(tag)); slices.Contains(Languages, language) {
		return language
	}
	return English
}

// Message is a sentence whose language is not chosen yet. The zero value is no sentence.
type Message struct {
	ID   string
	Args []any
}

// Count is an argument written with digit groups: 9,990.
type Count int64

// New names a sentence. Its arguments fill {1}, {2}, … and may be messages themselves.
func New(id string, args ...any) Message { return Message{ID: id, Args: args} }

// Part is a stretch of a sentence: prose, or code that the catalogue has in backticks.
type Part struct {
	Text string `json:"text"`
	Code bool   `json:"code,omitempty"`
}

// In writes the sentence as plain text, with its code in backticks.
func (m Message) In(language Language) string { return Join(m.Parts(language)) }

// Join writes parts as plain text, with code in backticks.
func Join(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		if part.Code {
			text.WriteString("`" + part.Text + "`")
		} else {
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

// Parts splits the sentence into prose and code. Arguments are filled in after
// the split, so a backtick or a brace in a user's string is never markup.
func (m Message) Parts(language Language) []Part {
	if m.ID == "" {
		return nil
	}
	var parts []Part
	for i, stretch := range strings.Split(template(m.ID, language), "`") {
		code := i%2 == 1
		for {
			before, number, after := cutPlaceholder(stretch)
			parts = appendPart(parts, Part{before, code})
			if number == 0 {
				break
			}
			for _, part := range m.argument(number, language) {
				parts = appendPart(parts, Part{part.Text, code || part.Code})
			}
			stretch = after
		}
	}
	return parts
}

func (m Message) argument(number int, language Language) []Part {
	if number > len(m.Args) {
		return []Part{{Text: "{" + strconv.Itoa(number) + "}"}}
	}
	switch arg := m.Args[number-1].(type) {
	case Message:
		return arg.Parts(language)
	case []Part:
		return arg
	case Count:
		return []Part{{Text: arg.In(language)}}
	default:
		return []Part{{Text: fmt.Sprint(arg)}}
	}
}

// In writes the number with the digit groups of the language.
func (c Count) In(language Language) string {
	separator := ","
	if language == Spanish {
		separator = "."
	}
	digits, negative := strings.CutPrefix(strconv.FormatInt(int64(c), 10), "-")
	for end := len(digits) - 3; end > 0; end -= 3 {
		digits = digits[:end] + separator + digits[end:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// cutPlaceholder splits text around its first {1} … {9}. The number is 0 if there is none.
func cutPlaceholder(text string) (before string, number int, after string) {
	for i := 0; i+2 < len(text); i++ {
		if text[i] == '{' && '1' <= text[i+1] && text[i+1] <= '9' && text[i+2] == '}' {
			return text[:i], int(text[i+1] - '0'), text[i+3:]
		}
	}
	return text, 0, ""
}

func appendPart(parts []Part, part Part) []Part {
	if part.Text == "" {
		return parts
	}
	if last := len(parts) - 1; last >= 0 && parts[last].Code == part.Code {
		parts[last].Text += part.Text
		return parts
	}
	return append(parts, part)
}
