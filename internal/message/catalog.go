package message

import (
	"embed"
	"strings"
	"sync"
)

// The message "limit.steps" is in catalog/limit.txt, as its id on a line and
// then an indented line for each language. A line that starts with # is a comment.
//
//go:embed catalog/*.txt
var catalogFiles embed.FS

type translations map[Language]string

// areas caches the files, each read when it is first needed so that start-up stays quick.
var areas sync.Map

// Has reports whether the catalogue holds the id.
func Has(id string) bool { return lookup(id) != nil }

func template(id string, language Language) string {
	entry := lookup(id)
	if text, ok := entry[language]; ok {
		return text
	}
	if text, ok := entry[English]; ok {
		return text
	}
	return id
}

func lookup(id string) translations {
	name, _, _ := strings.Cut(id, ".")
	cached, ok := areas.Load(name)
	if !ok {
		cached, _ = areas.LoadOrStore(name, readArea(name))
	}
	area, _ := cached.(map[string]translations)
	return area[id]
}

func readArea(name string) map[string]translations {
	text, err := catalogFiles.ReadFile("catalog/" + name + ".txt")
	if err != nil {
		return nil
	}
	area := map[string]translations{}
	entry := translations{}
	for line := range strings.Lines(string(text)) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || line[0] == '#':
		case line[0] == ' ':
			language, sentence, _ := strings.Cut(trimmed, ": ")
			entry[Language(language)] = sentence
		default:
			entry = translations{}
			area[trimmed] = entry
		}
	}
	return area
}
