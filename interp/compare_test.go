package interp_test

import (
	"context"
	"slices"
	"testing"

	"github.com/rung/rung/interp"
)

func groupsOf(response interp.Response) (groups []string) {
	for _, row := range response.Results {
		groups = append(groups, row.Group)
	}
	return groups
}

func TestCompareGroupsRowsThatAgree(t *testing.T) {
	response := interp.Do(t.Context(), interp.Request{
		Command: "compare", Source: "let x = print 1 in x + x", With: []string{"lex", "name", "need", "arith", "env", "mem"},
	})
	var got []string
	for _, row := range response.Results {
		got = append(got, row.Semantics+" "+row.Group)
	}
	if want := []string{"lex A", "name B", "need A", "arith C", "env C", "mem A"}; !slices.Equal(got, want) || response.Error != nil {
		t.Errorf("got %v (%v), want %v", got, response.Error, want)
	}
}

func TestARunThatWasCutShortIsInNoGroup(t *testing.T) {
	for program, want := range map[string][]string{
		"print 1; while true do 0":                        {"", "", ""},
		"(λx. 1) (while true do 0)":                       {"", "A", "A"},
		"letrec f n = 1 + f n in (λx. 1 / 0) (f 0)":       {"", "A", "A"},
		`let s = "a" in while true do s := s ++ s`:        {"", "", ""},
		"(λx. x; x) (print 1); (λx. 1) (while true do 0)": {"", "A", "B"},
	} {
		response := interp.Do(t.Context(), interp.Request{
			Command: "compare", Source: program, With: []string{"lexical/value", "lexical/name", "lexical/need"}, MaxSteps: new(int64(5000)),
		})
		if got := groupsOf(response); !slices.Equal(got, want) || response.Error != nil {
			t.Errorf("%s: got %q (%v), want %q", program, got, response.Error, want)
		}
	}
}

func TestAFaultOfRungsOwnInOneRowKeepsTheOthersAndFailsTheComparison(t *testing.T) {
	response := interp.Do(t.Context(), interp.Request{
		Command: "compare", Source: "(λx. 1) (while true do 0)", With: []string{"lexical/name", "lexical/value", "lexical/need"},
		OnProgress: func(steps int64) {
			if steps > 1000 {
				panic("a fault")
			}
		},
	})
	if got := groupsOf(response); !slices.Equal(got, []string{"A", "", "A"}) {
		t.Fatalf("got the groups %q", got)
	}
	for _, failure := range []*interp.Error{response.Error, response.Results[1].Error} {
		if failure == nil || failure.Kind != "internal" {
			t.Errorf("got %v, want an internal error", failure)
		}
	}
}

func TestEachRowIsGivenBeforeTheNextRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var given []string
	response := interp.Do(ctx, interp.Request{
		Command: "compare", Source: "(λx. 1) (while true do 0)", With: []string{"lexical/need", "lexical/value"}, MaxSteps: new(int64(0)),
		OnResult: func(row interp.Result) {
			given = append(given, row.Semantics+" "+row.Group)
			cancel()
		},
	})
	if !slices.Equal(given, []string{"lexical/need A"}) || len(response.Results) != 1 || response.Error == nil {
		t.Errorf("given %q; then %d rows and %v", given, len(response.Results), response.Error)
	}
}
