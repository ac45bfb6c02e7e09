package message

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func wholeCatalog(t *testing.T) map[string]translations {
	t.Helper()
	files, err := catalogFiles.ReadDir("catalog")
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]translations{}
	for _, file := range files {
		area := strings.TrimSuffix(file.Name(), ".txt")
		for id, entry := range readArea(area) {
			if !strings.HasPrefix(id, area+".") {
				t.Errorf("%s is in %s, where it cannot be found", id, file.Name())
			}
			all[id] = entry
		}
	}
	return all
}

func TestEveryMessageIsInEveryLanguage(t *testing.T) {
	placeholder := regexp.MustCompile(`\{[1-9]\}`)
	placeholders := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	for id, entry := range wholeCatalog(t) {
		for _, language := range Languages {
			text := entry[language]
			switch {
			case text == "":
				t.Errorf("%s is missing in %s", id, language)
			case !slices.Equal(placeholders(text), placeholders(entry[English])):
				t.Errorf("%s has other placeholders in %s than in English", id, language)
			case strings.Count(text, "`")%2 != 0:
				t.Errorf("%s has an unclosed backtick in %s", id, language)
			}
		}
	}
}
