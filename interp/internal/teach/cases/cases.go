// Package cases reads the files of testdata/cases, for tests:
//
//	== a title
//	the program
//	=> WHERE: ANSWER
package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Case is a program and what must hold of it.
type Case struct {
	Title, Program string
	Claims         []Claim
}

// Claim is a line `=> Subject: Text`. The subject is a list of rungs and
// semantics or, for the specialiser, such words as `applied to 5`.
type Claim struct{ Subject, Text string }

// Load reads the files of the repository's testdata/cases that match the patterns.
func Load(t testing.TB, patterns ...string) []Case {
	t.Helper()
	var all []Case
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(root(t), "testdata", "cases", pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no cases match %s: %v", pattern, err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, parse(t, string(text))...)
		}
	}
	return all
}

func root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("the test runs outside the repository: %v", err)
	return ""
}

func parse(t testing.TB, text string) []Case {
	t.Helper()
	var all []Case
	for _, block := range strings.Split("\n"+text, "\n== ")[1:] {
		parts := strings.Split(block, "\n=> ")
		title, program, _ := strings.Cut(parts[0], "\n")
		c := Case{Title: title, Program: program}
		for _, line := range parts[1:] {
			subject, claim, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if !ok {
				t.Fatalf("%s: no colon in %q", title, line)
			}
			c.Claims = append(c.Claims, Claim{subject, claim})
		}
		if len(c.Claims) == 0 {
			t.Fatalf("%s claims nothing", title)
		}
		all = append(all, c)
	}
	return all
}

// Place is where a program runs: a rung, or full or meta under a scope and a strategy.
type Place struct{ Lang, Scope, Strategy string }

func (p Place) String() string {
	if p.Scope == "" {
		return p.Lang
	}
	return p.Lang + " " + p.Scope + "/" + p.Strategy
}

// Places reads the subject as a list of places.
func (c Claim) Places() []Place {
	var places []Place
	under := func(lang string, scopes ...string) {
		for _, scope := range scopes {
			for _, strategy := range []string{"value", "reference", "name", "need"} {
				places = append(places, Place{lang, scope, strategy})
			}
		}
	}
	for word := range strings.FieldsSeq(c.Subject) {
		switch scope, strategy, isPair := strings.Cut(word, "/"); {
		case word == "meta/all":
			under("meta", "lexical")
		case scope == "meta" && isPair:
			places = append(places, Place{"meta", "lexical", strategy})
		case isPair:
			places = append(places, Place{"full", scope, strategy})
		case word == "all":
			under("full", "lexical", "dynamic")
		case word == "lexical", word == "dynamic":
			under("full", word)
		default:
			places = append(places, Place{Lang: word})
		}
	}
	return places
}
