package library_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/library/types"
)

var update = flag.Bool("update", false, "write the library's reference into the manual")

const manualPath = "../../../../docs/meta.md"

func readManual(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(manualPath)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// reference has a table for each area, with the help that the editor shows, and the declarations.
func reference() string {
	titles := map[string]string{"lists": "Lists", "basics": "Basics", "strings": "Strings", "cells": "Cells", "lecture": "Environments and memories"}
	var text strings.Builder
	area := ""
	for _, d := range library.Public() {
		if d.Area != area {
			area = d.Area
			fmt.Fprintf(&text, "\n### %s\n\n| Name | Gives |\n|---|---|\n", titles[area])
		}
		fmt.Fprintf(&text, "| `%s` | %s |\n", d.Usage(), d.Help().In(message.English))
	}
	return text.String() + "\n### Types\n\n```\n" + strings.TrimPrefix(types.Text, "#lang meta\n\n") + "```\n"
}

func TestTheManualHasTheEditorsHelp(t *testing.T) {
	const marker, nextHeading = " -update -->\n", "\n## "
	before, rest, _ := strings.Cut(readManual(t), marker)
	written, after, _ := strings.Cut(rest, nextHeading)
	if *update {
		if err := os.WriteFile(manualPath, []byte(before+marker+reference()+nextHeading+after), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(reference(), written); diff != "" {
		t.Errorf("the manual differs from the library; -update rewrites it:\n%s", diff)
	}
}

func TestTheManualsExamplesGiveWhatItSays(t *testing.T) {
	response := interp.Do(t.Context(), interp.Request{Command: "check", Source: readManual(t)})
	if response.Error != nil || len(response.Lesson.Problems) > 0 || len(response.Lesson.Tasks) < 5 {
		t.Errorf("got %v, %+v", response.Error, response.Lesson)
	}
}
