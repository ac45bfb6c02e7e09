package interp_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestLectureRungsEndAtEachLimit(t *testing.T) {
	tests := []struct {
		name, rungs, program string
		steps, memory        int64
		want                 string
	}{
		{"steps", "control cont lexmem", "while true do 0", 1_000_000, 0, "1,000,000 steps"},
		{"depth", "dyn lex name need lexmem", "(λw. 1 + w w) (λw. 1 + w w)", 0, 0, "200,000 nested"},
		{"digits", "control cont lexmem", "let n = 2 in while true do n := n * n", 0, 0, "1,000,000 digits"},
		{"string", "lexmem", `let s = "a" in while true do s := s ++ s`, 0, 0, "16 MiB"},
		{"printed value", "lexmem", `let t = "a long string that is printed many times" in for i = 1 to 99 do t := [t, t]; t`, 0, 0, "16 MiB"},
		{"equality", "lexmem", "let t = 0 in for i = 1 to 99 do t := [t, t]; t == t", 1_000_000, 0, "1,000,000 steps"},
		{"output", "lexmem", `let s = "a" in for i = 1 to 16 do s := s ++ s; while true do print s`, 0, 0, "output"},
		{"list", "lexmem", "let t = nil in while true do t := [1, t]", 0, 8, "8 MiB"},
		{"closures", "lexmem", "let f = 0 in while true do (let g = f in f := (λx. g))", 0, 8, "8 MiB"},
		{"strings", "lexmem", `let s = "a" in let t = nil in for i = 1 to 20 do s := s ++ s; while true do t := [s ++ 1, t]`, 0, 8, "8 MiB"},
		{"recursion", "lex need", "(λw. 1 + w w) (λw. 1 + w w)", 0, 8, "8 MiB"},
	}
	for _, test := range tests {
		for rung := range strings.FieldsSeq(test.rungs) {
			response := interp.Do(t.Context(), interp.Request{
				Command: "run", Source: "print 7; " + test.program, Lang: rung, MaxSteps: &test.steps, MaxMemory: test.memory,
			})
			if e := response.Error; e == nil || e.Kind != "limit" || !strings.Contains(e.Message, test.want) {
				t.Errorf("%s on %s: got %v, want a limit of %s", test.name, rung, e, test.want)
			}
			if !strings.HasPrefix(response.Output, "7\n") {
				t.Errorf("%s on %s: the output is lost", test.name, rung)
			}
		}
	}
}

func TestALongLoopNeitherNestsNorKeepsDeadCells(t *testing.T) {
	const program = "let s = 0 in for i = 1 to 250000 do (let a = i in let b = a in s := s + b); s"
	for _, rung := range []string{"control", "cont", "lexmem"} {
		response := interp.Do(t.Context(), interp.Request{Command: "run", Source: program, Lang: rung, MaxMemory: 4})
		if got := answerOf(response); got.Value != "31250125000" {
			t.Errorf("%s: got %v (%v)", rung, got, response.Error)
		}
	}
}

func TestTheStepLimitIsExact(t *testing.T) {
	for limit, want := range map[int64]string{2: "error limit at 1:5", 3: "3"} {
		response := interp.Do(t.Context(), interp.Request{Command: "run", Source: "1 + 2", Lang: "arith", MaxSteps: &limit})
		if got := answerOf(response).String(); got != want || response.Steps != limit {
			t.Errorf("with %d steps: got %s after %d, want %s", limit, got, response.Steps, want)
		}
	}
}

func TestCancellingStopsALectureRung(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	response := interp.Do(ctx, interp.Request{
		Command: "run", Source: "while true do 0", Lang: "cont", MaxSteps: new(int64(0)), OnProgress: func(int64) { cancel() },
	})
	if response.Error == nil || response.Error.Message != "The run was stopped." {
		t.Errorf("got %v", response.Error)
	}
}

// farLookups reads the outermost of n variables, n times.
func farLookups(n int) string {
	var program strings.Builder
	program.WriteString("let first = 1 in ")
	for i := range n {
		fmt.Fprintf(&program, "let x%d = first in ", i)
	}
	return program.String() + "x0"
}

// BenchmarkLookup shows that ten times the bindings cost about ten times as much.
func BenchmarkLookup(b *testing.B) {
	for _, n := range []int{5_000, 50_000} {
		for rung, program := range map[string]string{
			"env": farLookups(n),
			"dyn": fmt.Sprintf("let sum = λn. if n == 0 then 0 else n + sum (n - 1) in sum %d", n),
		} {
			b.Run(fmt.Sprintf("%s/%d", rung, n), func(b *testing.B) {
				for b.Loop() {
					if response := interp.Do(b.Context(), interp.Request{Command: "run", Source: program, Lang: rung}); response.Error != nil {
						b.Fatal(response.Error)
					}
				}
			})
		}
	}
}

func TestTheStepLimitHoldsAfterComparingSharedTuples(t *testing.T) {
	const text = "let t = 0 in for i = 1 to 16 do t := [t, t]; t == t; while true do 0"
	got := interp.Do(t.Context(), interp.Request{Command: "run", Source: text, Lang: "lexmem", MaxSteps: new(int64(200_000))})
	if got.Error == nil || got.Error.Kind != "limit" || got.Steps != 200_000 {
		t.Errorf("got %v after %d steps", got.Error, got.Steps)
	}
}
