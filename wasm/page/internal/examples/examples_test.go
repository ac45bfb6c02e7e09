package examples

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
)

// failing are the examples that are there to show an error.
var failing = map[string]string{"examples.lecture.let": "unbound"}

func TestEveryExampleHasATitleAndRuns(t *testing.T) {
	for _, group := range Groups() {
		if !message.Has(group.Title()) || len(group.Examples(message.English)) == 0 {
			t.Errorf("the group %s has no title or no examples", group.Folder)
		}
		for _, example := range slices.Concat(group.Examples(message.English), group.Examples(message.Spanish), group.Examples(message.Japanese)) {
			if !message.Has(example.Title) {
				t.Errorf("the catalogue lacks %s", example.Title)
			}
			params, kind := example.Link, ""
			opened := program.Program{Text: params["code"], Lang: params["lang"], Scope: params["scope"], Strategy: params["strategy"]}
			response := interp.Do(t.Context(), opened.Request("run"))
			if response.Error != nil {
				kind = response.Error.Kind
			}
			if kind != failing[example.Title] || len(response.Warnings) > 0 {
				t.Errorf("%s: error %v, warnings %v", example.Title, response.Error, response.Warnings)
			}
		}
	}
}

func TestEveryFolderIsInTheMenu(t *testing.T) {
	if folders, err := files.ReadDir("."); err != nil || len(folders) != len(Groups()) {
		t.Errorf("%d folders and %d groups, %v", len(folders), len(Groups()), err)
	}
}

func TestEveryCommentIsInEveryLanguage(t *testing.T) {
	stringLiteral := regexp.MustCompile(`"(\\.|[^"\\])*"`)
	paths, _ := fs.Glob(files, "*/*.rung")
	for _, path := range paths {
		text, _ := files.ReadFile(path)
		var tags []message.Language
		for line := range strings.Lines(string(text) + "\n") {
			if tag := languageOf(line); tag != "" {
				tags = append(tags, tag)
				continue
			}
			if tags != nil && !slices.Equal(slices.Compact(tags), message.Languages) {
				t.Errorf("%s: the comment before %q lacks a language", path, line)
			}
			tags = nil
			code := stringLiteral.ReplaceAllString(line, "")
			if (strings.Contains(code, "--") || strings.Contains(code, "(*")) && !strings.HasPrefix(line, "-- open: ") {
				t.Errorf("%s: the comment in %q has no language", path, line)
			}
		}
	}
}

func TestTheUserSeesOneLanguage(t *testing.T) {
	const text = "-- en: one\n-- es: uno\n  (* es: dos *)\n-- ja: 一\n1"
	if got := inLanguage(text, message.Spanish); got != "-- uno\n  (* dos *)\n1" {
		t.Errorf("got %q", got)
	}
}
