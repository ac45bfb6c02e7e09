package message

import (
	"io/fs"
	"os"
	"path/filepath"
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

// idsInSource finds the quoted words shaped like an id. One that ends in a dot is a prefix.
func idsInSource(t *testing.T) map[string]string {
	t.Helper()
	quoted := regexp.MustCompile(`"([a-z]+\.[a-zA-Z0-9.-]*)"`)
	fileName := regexp.MustCompile(`\.(go|txt|md|json|html|css|js|ts|wasm|rung|svg|png|tex|ml|rkt|zip)$`)
	found := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{"node_modules", "dist", ".git", ".tools", "tests"}, entry.Name()) {
			return filepath.SkipDir
		}
		if !slices.Contains([]string{".go", ".ts", ".html"}, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, err := os.ReadFile(path)
		for _, match := range quoted.FindAllStringSubmatch(string(text), -1) {
			if Has(match[1]) || !fileName.MatchString(match[1]) {
				found[match[1]] = path
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestSourceAndCatalogNameTheSameMessages(t *testing.T) {
	used := idsInSource(t)
	var prefixes []string
	for id, path := range used {
		area, _, _ := strings.Cut(id, ".")
		if strings.HasSuffix(id, ".") {
			prefixes = append(prefixes, id)
		} else if readArea(area) != nil && !Has(id) {
			t.Errorf("%s uses %s, which the catalogue lacks", path, id)
		}
	}
	for id := range wholeCatalog(t) {
		byPrefix := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(id, prefix) })
		if used[id] == "" && !byPrefix {
			t.Errorf("nothing uses %s", id)
		}
	}
}
