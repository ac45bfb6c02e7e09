package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestSkippedTestsAreListed(t *testing.T) {
	folder := t.TempDir()
	err := files{
		"go.xml": []byte(`<testsuites><testsuite><testcase classname="interp" name="TestRun"/></testsuite>
			<testsuite><testcase classname="tags" name="TestOCaml"><skipped message="no OCaml"/></testcase></testsuite></testsuites>`),
		"browser.xml": []byte(`<testsuites><testsuite><testcase classname="firefox.spec.ts" name="runs"><skipped>
			</skipped></testcase></testsuite></testsuites>`),
		"empty.xml": []byte(`<testsuites/>`),
	}.replace(folder)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	err = listSkips(&got, []string{filepath.Join(folder, "go.xml"), filepath.Join(folder, "browser.xml")})
	if want := "tags: TestOCaml\nfirefox.spec.ts: runs\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v; want %q", got.String(), err, want)
	}
	if listSkips(&got, []string{filepath.Join(folder, "empty.xml")}) == nil {
		t.Error("a report of no tests was accepted")
	}
}
