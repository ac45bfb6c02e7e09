package interp_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rung/rung/interp"
)

var updateTransformed = flag.Bool("update-transformed", false, "write what the passes give into testdata/transform")

func transformRequest(source, to string, only ...string) interp.Request {
	return interp.Request{Command: "transform", Source: source, To: strings.Split(to, ","), Only: only}
}

// settingOf reads a line such as `to: cps,defun` from the top of a golden file.
func settingOf(golden *txtar.Archive, name string) []string {
	for line := range strings.Lines(string(golden.Comment)) {
		if list, found := strings.CutPrefix(strings.TrimSpace(line), name+": "); found {
			return strings.Split(list, ",")
		}
	}
	return nil
}

func TestTransformGivesTheGoldenPrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/transform/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no golden files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			golden, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			before := string(golden.Files[0].Data)
			after := printed(t, interp.Request{Command: "transform", Source: before, To: settingOf(golden, "to"), Only: settingOf(golden, "only")}) + "\n"
			if *updateTransformed {
				golden.Files[1].Data = []byte(after)
				if err := os.WriteFile(path, txtar.Format(golden), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(golden.Files[1].Data), after); diff != "" {
				t.Error(diff)
			}
			want, got := interp.Do(t.Context(), interp.Request{Command: "run", Source: before}), interp.Do(t.Context(), interp.Request{Command: "run", Source: after})
			if want.Error != nil || got.Error != nil || *got.Value != *want.Value || got.Output != want.Output {
				t.Errorf("got %+v, want %+v", answerOf(got), answerOf(want))
			}
			for _, rung := range settingOf(golden, "against") {
				if judged := interp.Do(t.Context(), interp.Request{Command: "judge", Source: after, Against: rung, Count: 1000}); judged.Error != nil || !judged.Judgement.Agrees {
					t.Errorf("against %s: %v %+v", rung, judged.Error, judged.Judgement)
				}
			}
		})
	}
}

func TestTransformSaysWhatItCannotTake(t *testing.T) {
	for _, c := range []struct {
		request     interp.Request
		kind, words string
		column      int
	}{
		{transformRequest("let n = 0 in [λx. n := x]", "defun"), "rung", "`n` is assigned", 19},
		{transformRequest("let n = 0 in let f x = x in f 1; n := 2", "anf,cps,defun"), "rung", "`n` is assigned", 34},
		{transformRequest("1 + .<2>.", "cps"), "rung", "staging", 5},
		{transformRequest("#lang name\n1", "anf"), "rung", "lexical/name", 7},
		{transformRequest("#lang dyn\n1", "cps"), "rung", "dynamic/value", 7},
		{transformRequest("let eval x = x in 1", "cps", "evl"), "usage", "`evl`", 0},
		{transformRequest("1", "cps,ssa"), "usage", "ssa", 0},
		{transformRequest("1", ""), "usage", "must name the passes", 0},
		{transformRequest("1", strings.Repeat("cps,", 8)+"cps"), "usage", "at most 8", 0},
	} {
		got := interp.Do(t.Context(), c.request)
		if err := got.Error; got.Program != nil || err == nil || err.Kind != c.kind || !strings.Contains(err.Message, c.words) || err.Column != c.column {
			t.Errorf("%s --to %v: got %#v", c.request.Source, c.request.To, err)
		}
	}
}

func TestEachStageLeadsBackToTheOneBefore(t *testing.T) {
	const source = "let f x = x in\nf 1 + f 2 < 4 && 5 > 6"
	for _, c := range []struct {
		request    interp.Request
		code, from string
	}{
		{interp.Request{Command: "desugar", Source: source}, "if f 1 + f 2 < 4 then 5 > 6 else false", "f 1 + f 2 < 4 && 5 > 6"},
		{transformRequest(source, "anf"), "t1 + t2", "f 1 + f 2"},
		{transformRequest(source, "cps"), "v1 + v2", "f 1 + f 2"},
		{transformRequest(source, "anf,cps"), "t3 < 4", "t3 < 4"},
		{transformRequest(source, "cps,defun"), "AddRight v", "λv2. v1 + v2 < 4 && 5 > 6"},
	} {
		c.request.Detail = true
		stages := append([]interp.Stage{{Program: source}}, interp.Do(t.Context(), c.request).Transformation.Stages...)
		before, last := stages[len(stages)-2], stages[len(stages)-1]
		if !slices.ContainsFunc(last.Origins, func(origin interp.Origin) bool {
			_, code, _ := slice(last.Program, origin.Code)
			_, from, _ := slice(before.Program, origin.Source)
			return code == c.code && from == c.from
		}) {
			t.Errorf("`%s` does not lead to `%s` in\n%s\n\n%s", c.code, c.from, last.Program, before.Program)
		}
	}
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// Time cannot be tested, so allocation stands in for it. The benchmark measures it.
func TestTenTimesTheProgramGivesAtMostThirteenTimesTheOutputAndAllocation(t *testing.T) {
	for name, ofSize := range map[string]func(n int) string{
		"ifs in a row": func(n int) string {
			return "let f x = x in let x0 = 0 in\n" + repeated(n, "let x%[2]d = if x%[1]d < 9 then f 1 else f 2 in\n") + fmt.Sprint("x", n)
		},
		"else ifs": func(n int) string { return "let f x = x in 1 + (" + repeated(n, "if f %d < 0 then f %d else\n") + "0)" },
		"operands": func(n int) string { return "let f x = x in " + repeated(n, "f %d * %d + ") + "0" },
		"functions": func(n int) string {
			return "let f0 x = x in\n" + repeated(n, "let f%[2]d x = 1 + f%[1]d x in\n") + fmt.Sprint("f", n, " 0")
		},
		"clauses": func(n int) string {
			return "#lang meta\nletrec\n" + repeated(n, "  f %d = 1 + f %d\n") + "  f _ = 0\nin f 0"
		},
		"closures": func(n int) string { return "#lang meta\nmap (λf. f 1) [" + repeated(n, "λx. %d * x + %d, ") + "id]" },
	} {
		for _, to := range []string{"anf", "cps", "defun", "cps,defun"} {
			cost := func(n int) (output, allocated float64) {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				text := printed(t, transformRequest(ofSize(n), to))
				runtime.ReadMemStats(&after)
				return float64(len(text)), float64(after.TotalAlloc - before.TotalAlloc)
			}
			output, allocated := cost(60)
			if moreOutput, moreAllocated := cost(600); moreOutput > 13*output || moreAllocated > 13*allocated {
				t.Errorf("%s --to %s: %.1f times the output, %.1f times the allocation", name, to, moreOutput/output, moreAllocated/allocated)
			}
		}
	}
}
