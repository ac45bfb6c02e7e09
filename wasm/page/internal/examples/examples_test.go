package examples

import (
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
)

// failing are the examples that are there to show an error.
var failing = map[string]string{"examples.lecture.let": "unbound"}

func TestEveryExampleHasATitleAndRuns(t *testing.T) {
	for _, group := range Groups() {
		if !message.Has(group.Title()) || len(group.Examples()) == 0 {
			t.Errorf("the group %s has no title or no examples", group.Folder)
		}
		for _, example := range group.Examples() {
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
