package main

import (
	"os"
	"strings"
	"testing"
)

func TestEveryBundledPackageBringsItsNotice(t *testing.T) {
	t.Chdir(t.TempDir())
	err := files{
		"meta.json": []byte(`{"inputs": {"src/own.ts": {}, "node_modules/@s/a/dist/x.js": {},
			"node_modules/b/x.js": {}, "node_modules/b/node_modules/c/x.js": {}}}`),
		"node_modules/@s/a/package.json":             []byte(`{"name": "@s/a", "version": "1"}`),
		"node_modules/@s/a/LICENSE":                  []byte("shared\n"),
		"node_modules/b/package.json":                []byte(`{"name": "b", "version": "2"}`),
		"node_modules/b/licence.md":                  []byte("shared"),
		"node_modules/b/node_modules/c/package.json": []byte(`{"name": "c", "version": "3"}`),
		"node_modules/b/node_modules/c/LICENSE-MIT":  []byte("own"),
		"node_modules/b/node_modules/c/NOTICE":       []byte("more"),
		"node_modules/unused/LICENSE":                []byte("unused"),
	}.replace("site")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir("site")
	all := components{}
	if err := all.addBundled("meta.json"); err != nil {
		t.Fatal(err)
	}
	const want = "== @s/a 1\n== b 2\n\nshared\n\n== c 3\n\nown\n\nmore\n\n"
	if got, err := all.notices(); err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if err := os.Remove("node_modules/b/licence.md"); err != nil {
		t.Fatal(err)
	}
	if _, err := all.notices(); err == nil || !strings.Contains(err.Error(), "b 2 has no licence") {
		t.Errorf("a package with no licence gave %v", err)
	}
}
