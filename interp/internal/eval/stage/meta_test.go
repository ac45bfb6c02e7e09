package stage_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// around puts text before and after a program's expression, which follows its declarations.
func around(before, program, after string) string {
	declarations := ""
	for strings.HasPrefix(program, "data ") || strings.HasPrefix(program, "#lang") {
		line, rest, _ := strings.Cut(program, "\n")
		declarations, program = declarations+line+"\n", rest
	}
	return declarations + before + "(" + program + ")" + after
}

func stagedOnMeta(t *testing.T, program string) string {
	t.Helper()
	return stagetest.Program(t, interp.Request{Command: "stage", Lang: "meta", Source: program})
}

func TestValuesCrossIntoCodeOnMeta(t *testing.T) {
	for program, want := range map[string]string{
		`let f = map (λx. x + 1) in .<f [1, 2]>.`:                                                                "[2, 3]",
		`let f = foldl max 0 in .<f [1, 5]>.`:                                                                    "5",
		`let f = Just in .<f 1>.`:                                                                                "Just 1",
		`let p = [isDigit, isSpace] in .<map (λf. f "1") p>.`:                                                    "[true, false]",
		`let f = join "-" in let join = 1 in .<(f ["a", "b"], join)>.`:                                           `("a-b", 1)`,
		`let f = length in .<let length = 2 in f [length]>.`:                                                     "1",
		`let c = .<length>. in .<let length = 2 in .~c [length]>.`:                                               "1",
		`let f xs = xs @ xs in .<let append = 2 in f [append]>.`:                                                 "[2, 2]",
		`let c = .<append>. in .<[1] @ .~c [2] [3]>.`:                                                            "[1, 2, 3]",
		`let e = extendEnv (extendEnv emptyEnv "a" 1) "a" 2 in .<lookupEnv e "a">.`:                              "2",
		`let e = extendEnv emptyEnv "f" (λx. x + 1) in .<lookupEnv e "f" 1>.`:                                    "2",
		`let e = extendEnv emptyEnv "a" 1 in .<let extendEnv = 0 in (e, extendEnv)>.`:                            "(∅[a := 1], 0)",
		`let f = lookupEnv (extendEnv emptyEnv "a" 1) in .<f "a">.`:                                              "1",
		`let m = store (store (store emptyMemory 5 1) 2 3) 5 4 in .<(m, allocate m)>.`:                           "(∅[2 := 3][5 := 4], 6)",
		`let m = foldl (λm a. store m a a) emptyMemory [4, 0, 2, 1] in let c = lift m in .<.~c == store m 0 0>.`: "true",
		`let r = ref 1 in set r 2; lift (get r)`:                                                                 "2",
		`.<let r = ref 1 in set r 2; get r>.`:                                                                    "2",
		"data E = ExprVar x\nlet t = [| x |] in .<t == [| x |]>.":                                                "true",
		`let t = [| λx. x + -1 |] in .<t == [| λx. x + -1 |]>.`:                                                  "true",
		`let v = (-1 :: 2, ⟨-3⟩, ⟨⟩, "a\n\"") in .<v>.`:                                                          `(-1 :: 2, ⟨-3⟩, ⟨⟩, "a\n\"")`,
		`letrec f [] = 0 and f (_ :: r) = 1 + g r and g xs = f xs in .<f [1, 2]>.`:                               "2",
		`let (a, b) = (1, (λx. x)) in let f (c, d) = a + b c + d in .<f (2, 3)>.`:                                "6",
		`.<case (1, 2) of (x, y) -> .~(let c = .<x>. in .<case 5 of x -> .~c + x + y>.)>.`:                       "8",
		`.<letrec f 0 = 1 and f n = n * f (n - 1) in f 3>.`:                                                      "6",
	} {
		t.Run(program, func(t *testing.T) {
			code := stagedOnMeta(t, program)
			for _, run := range []string{code, around(".!", program, "")} {
				if got := stagetest.Run(t, "meta", run).String(); got != want {
					t.Errorf("%s: got %s, want %s", run, got, want)
				}
			}
		})
	}
}

func TestWhatCannotBeWrittenOnMeta(t *testing.T) {
	for _, program := range []string{
		"let r = ref 1 in .<get r>.", "let r = ref 1 in let f _ = get r in .<f 0>.", "let f = set (ref 1) in .<f 0>.",
		"lift (ref 1)", "lift (Just id)", "let p = [.<1>.] in .<p>.", `lift (extendEnv emptyEnv "a" .<1>.)`, "[id]",
		"data M = Just a b\nlet v = lookup 1 [(1, 2)] in .<v>.", "data M = Nothing | Other\nlookup 1 []",
	} {
		if failure := interp.Do(t.Context(), interp.Request{Command: "stage", Lang: "meta", Source: program}).Error; failure == nil || failure.Kind != "stage" {
			t.Errorf("%s: got %v, want a stage error", program, failure)
		}
	}
}

// A function means the same in a bracket, and when it crosses into one with what it has been given so far.
func TestRandomFunctionsOfMetaBecomeCode(t *testing.T) {
	var tally stagetest.Tally
	for seed := range stagetest.Programs(1000) / 10 {
		program, arguments := generate.DataFunction(seed, generate.Of("meta")&^(generate.Mistakes|generate.Assignment))
		all := " " + strings.Join(arguments[:], " ")
		want := stagetest.Run(t, "meta", around("", program, all))
		tally.Add(want)
		for _, staged := range []string{
			around(".<", program, all+">."),
			around("let f = ", program, " "+arguments[0]+" "+arguments[1]+" in .<f "+arguments[2]+">."),
		} {
			if code := stagedOnMeta(t, staged); stagetest.Run(t, "meta", code) != want {
				t.Fatalf("%s\nleaves %s\ngot %v, want %v", staged, code, stagetest.Run(t, "meta", code), want)
			}
		}
	}
	tally.Check(t)
}
