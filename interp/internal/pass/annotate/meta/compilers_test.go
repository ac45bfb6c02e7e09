package meta_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// example is one of the interpreters in the page's menu.
func example(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../../../wasm/page/internal/examples/compiler/" + name + ".rung")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// compilerFor fails the test if a note says that the tree stays.
func compilerFor(t *testing.T, interpreter string) string {
	t.Helper()
	if notes := notesOn(t, interpreter, 1); len(notes) > 0 {
		t.Fatal(notes)
	}
	return trial{program: interpreter, known: []string{""}}.annotate(t)
}

func notesOn(t *testing.T, program string, static int) (notes []string) {
	t.Helper()
	response := interp.Do(t.Context(), interp.Request{Command: "annotate", Lang: "meta", Source: program, Static: static})
	if response.Error != nil {
		t.Fatal(response.Error)
	}
	if response.Residual != nil {
		for _, note := range response.Residual.Notes {
			notes = append(notes, strings.ReplaceAll(note.Text, "`", "'"))
		}
	}
	return notes
}

var (
	preamble = regexp.MustCompile(`(?m)^(#lang|data | +\|).*\n`)
	// treeOrName matches a constructor, and a variable's name as data.
	treeOrName = regexp.MustCompile(`\b[A-Z]|"|\bcase\b`)
)

// body is a printed program on one line, without its declarations.
func body(program string) string {
	return strings.Join(strings.Fields(preamble.ReplaceAllString(program, "")), " ")
}

// compile fails the test if anything of the interpreter is left in the code.
func compile(t *testing.T, compiler, program string) string {
	t.Helper()
	code := stagetest.Program(t, interp.Request{Command: "stage", Source: compiler, Arguments: program})
	if treeOrName.MatchString(body(code)) {
		t.Fatalf("%s\nis compiled to %s", program, code)
	}
	return code
}

func TestThePapersInterpreterGetsThePapersMarks(t *testing.T) {
	const want = `letrec eval e env = case e of
		Int i -> .<VInt i>.
		Var s -> env s
		App e1 e2 -> .<take_fun .~(eval e1 env) .~(eval e2 env)>.
		Add e1 e2 -> .<VInt (f_int .~(eval e1 env) + f_int .~(eval e2 env))>.
		Fun s e2 -> .<VFun λv. .~(eval e2 (ext env s v))>.
		in λe. eval e env0`
	c := trial{program: example(t, "01-paper"), known: []string{`(App (Fun "x" (Add (Var "x") (Int 1))) (Add (Int 2) (Int 3)))`}}
	if got := body(compilerFor(t, c.program)); !strings.HasSuffix(got, body(want)) {
		t.Errorf("got %s", got)
	}
	if got := c.check(t); got.Value != "VInt 6" {
		t.Errorf("got %v", got)
	}
}

func TestTheCompilerOfLexAgreesWithTheRung(t *testing.T) {
	var tally stagetest.Tally
	compiler := compilerFor(t, example(t, "02-lex"))
	for seed := range stagetest.Programs(1000) / 10 {
		program := nowhere + generate.Program(seed, generate.Of("lex"))
		code := compile(t, compiler, "[| "+program+" |]")
		got, want := stagetest.Run(t, "meta", code), stagetest.Run(t, "lex", program)
		if tally.Add(want); got != want {
			t.Fatalf("%s\nis compiled to %s\ngot %v, want %v", program, code, got, want)
		}
	}
	tally.Check(t)
}

// whileWriter writes each part of a random program twice: as a tree of the while language, and in Rung.
type whileWriter struct{ *rand.Rand }

func (w whileWriter) term(depth int, names []string) (tree, text string) {
	switch choice := w.IntN(5); {
	case depth > 0 && choice < 3:
		a, aText := w.term(depth-1, names)
		b, bText := w.term(depth-1, names)
		if choice == 2 { // Products of variables would grow without bound.
			b, bText = w.term(0, nil)
		}
		return fmt.Sprintf("(%s %s %s)", []string{"Add", "Sub", "Mul"}[choice], a, b), fmt.Sprintf("(%s %c %s)", aText, "+-*"[choice], bText)
	case len(names) > 0 && choice%2 == 0:
		name := names[w.IntN(len(names))]
		return fmt.Sprintf("(Var %q)", name), name
	}
	n := w.IntN(10)
	return fmt.Sprintf("(Num %d)", n), fmt.Sprint(n)
}

func (w whileWriter) command(depth int, names []string) (tree, text string) {
	name := names[w.IntN(len(names))]
	e, eText := w.term(2, names)
	if depth == 0 {
		if w.IntN(3) == 0 {
			return "(Print " + e + ")", "print " + eText
		}
		return fmt.Sprintf("(Set %q %s)", name, e), fmt.Sprintf("(%s := %s)", name, eText)
	}
	a, aText := w.command(depth-1, names)
	switch w.IntN(4) {
	case 0:
		b, bText := w.command(depth-1, names)
		return fmt.Sprintf("(If (Less (Var %q) %s) %s %s)", name, e, a, b), fmt.Sprintf("(if %s < %s then %s else %s)", name, eText, aText, bText)
	case 1:
		local := []string{"n", "x", "y"}[w.IntN(3)]
		b, bText := w.command(depth-1, append([]string{local}, names...))
		return fmt.Sprintf("(Local %q %s %s)", local, e, b), fmt.Sprintf("(let %s = %s in %s)", local, eText, bText)
	case 2:
		rounds := w.IntN(4)
		return fmt.Sprintf(`(Local "i" (Num 0) (While (Less (Var "i") (Num %d)) (Block [%s, Set "i" (Add (Var "i") (Num 1))])))`, rounds, a),
			fmt.Sprintf("(let i = 0 in while i < %d do (%s; i := i + 1))", rounds, aText)
	}
	b, bText := w.command(depth-1, names)
	return fmt.Sprintf("(Block [%s, %s])", a, b), fmt.Sprintf("(%s; %s)", aText, bText)
}

func TestTheCompilerOfWhileAgreesWithFull(t *testing.T) {
	compiler := compilerFor(t, example(t, "03-while"))
	for seed := range stagetest.Programs(1000) / 10 {
		tree, text := whileWriter{rand.New(rand.NewPCG(seed, 0))}.command(5, []string{"n"})
		code, input := compile(t, compiler, tree), fmt.Sprint(seed%7)
		got, want := trial{}.run(t, code, input), stagetest.Apply(t, "λn. "+text+"; n", input)
		if got != want || want.Kind != "" {
			t.Fatalf("%s\nis compiled to %s\ngot %v, want %v", tree, code, got, want)
		}
	}
}

func TestALetrecIsCompiledToALetrec(t *testing.T) {
	interpreter := strings.Replace(example(t, "02-lex"), "  other ->", `  ExprLetRec [(f, ExprLam x b)] body ->
    letrec g v = eval b (extendEnv (extendEnv env f g) x v) in eval body (extendEnv env f g)
  other ->`, 1)
	const want = "letrec g v = if v < 2 then v else g (v - 1) + g (v - 2) in g"
	if got := body(compile(t, compilerFor(t, interpreter), "[| "+want+" |]")); got != want {
		t.Errorf("got %s", got)
	}
}

const lambdas = `data Expr = ExprConstNum n | ExprAdd a b | ExprVar x | ExprLam x b | ExprApp f a | ExprLet x a b
data Val = VN n | VF f | VClosure x body env
`

func TestOtherStylesThatLoseTheTree(t *testing.T) {
	for title, interpreter := range map[string]string{
		"clauses, tags, and a let that is rewritten": `letrec
			eval (ExprConstNum n) env = VN n
			eval (ExprVar x) env = lookupEnv env x
			eval (ExprLam x body) env = VF (λv. eval body (extendEnv env x v))
			eval (ExprAdd a b) env = (case (eval a env, eval b env) of (VN m, VN n) -> VN (m + n) | _ -> error 0)
			eval (ExprLet x a b) env = eval (ExprApp (ExprLam x b) a) env
			eval (ExprApp f a) env = let VF g = eval f env in g (eval a env)
			in λe. let VN n = eval e emptyEnv in n`,
		"continuations": `letrec eval e env k = case e of
			ExprConstNum n -> k n
			ExprVar x -> k (env x)
			ExprLam x b -> k (λv k2. eval b (λy. if x == y then v else env y) k2)
			ExprAdd a b -> eval a env (λm. eval b env (λn. k (m + n)))
			ExprLet x a b -> eval a env (λv. eval b (λy. if x == y then v else env y) k)
			ExprApp f a -> eval f env (λg. eval a env (λv. g v k))
			in λe. eval e (λx. error x) (λv. v)`,
		"a memory": `letrec
			bind x v body env m = let a = allocate m in eval body (extendEnv env x a) (store m a v)
			eval e env m = case e of
				ExprConstNum n -> (n, m)
				ExprVar x -> (dereference m (lookupEnv env x), m)
				ExprLam x b -> ((λv m. bind x v b env m), m)
				ExprLet x a b -> let (v, m) = eval a env m in bind x v b env m
				ExprAdd a b -> let (x, m) = eval a env m in let (y, m) = eval b env m in (x + y, m)
				ExprApp f a -> let (g, m) = eval f env m in let (v, m) = eval a env m in g v m
			in λe. fst (eval e emptyEnv emptyMemory)`,
		"a list of pairs": `letrec eval e env = case e of
			ExprConstNum n -> n
			ExprVar x -> (case lookup x env of Just v -> v | Nothing -> error x)
			ExprLam x b -> (λv. eval b ((x, v) :: env))
			ExprAdd a b -> sum (map (λe. eval e env) [a, b])
			ExprLet x a b -> eval b ([(x, eval a env)] @ env)
			ExprApp f a -> eval f env (eval a env)
			in λe. eval e []`,
	} {
		c := trial{lang: "meta", program: lambdas + interpreter, known: []string{"[| let add = λx. λy. x + y in add 1 (add 2 39) |]"}}
		if notes := notesOn(t, c.program, 1); len(notes) > 0 {
			t.Errorf("%s: %v", title, notes)
		}
		if code := body(c.code(t)); c.check(t).Value != "42" || strings.Contains(code, "Expr") || strings.Contains(code, `"`) {
			t.Errorf("%s: %v from %s", title, c.check(t), code)
		}
	}
}

func TestANoteSaysWhyATreeStays(t *testing.T) {
	const closures = lambdas + `letrec eval e env = case e of
		ExprConstNum n -> VN n
		ExprVar x -> lookupEnv env x
		ExprLam x body -> VClosure x body env
		ExprApp f a -> let VClosure x body saved = eval f env in eval body (extendEnv saved x (eval a env))
		in `
	const stored = "A known 'Expr' stays in the code, because 'VClosure x body env' keeps it"
	for _, c := range []struct {
		trial
		want string
	}{
		{trial{program: closures + "λe. eval e emptyEnv", known: []string{"[| (λx. x) 1 |]"}}, stored},
		{trial{program: closures + "λn. eval [| (λx. x) y |] (extendEnv emptyEnv \"y\" (VN n))", later: "1"}, stored},
		{
			trial{program: lambdas + `letrec
				eval (ExprVar x) env = lookupEnv env x
				eval (ExprLam x body) env = (x, body, env)
				eval (ExprApp f a) env = let (x, body, saved) = eval f env in eval body (extendEnv saved x (eval a env))
				in λe n. eval e (extendEnv emptyEnv "n" n)`, known: []string{"[| (λx. x) n |]"}, later: "1"},
			"A known 'Expr' stays in the code, because '(x, body, env)' keeps it",
		},
		{
			trial{
				program: strings.Replace(example(t, "02-lex"), "if eval c env then eval a env else eval b env", "eval (if eval c env then a else b) env", 1),
				known:   []string{"[| λn. if n < 1 then 0 else n |]"}, later: "1",
			},
			"A known 'Expr' stays in the code, because 'if eval c env then a else b' chooses one by a dynamic test",
		},
		{
			trial{
				program: strings.Replace(example(t, "03-while"), "exec body env; loop nil", "exec body env; exec c env", 1),
				known:   []string{`(While (Less (Var "n") (Num 3)) (Set "n" (Num 5)))`}, later: "1",
			},
			"A known 'Command' stays in the code, because 'exec c env' may call 'exec' again with no smaller tree",
		},
		{
			trial{program: `letrec
				recursive env bindings = λy. case lookup y bindings of Just e -> eval e (recursive env bindings) | _ -> env y
				eval e env = case e of
					ExprVar x -> env x
					ExprLam x body -> λv. eval body (λy. if y == x then v else env y)
					ExprApp f a -> eval f env (eval a env)
					ExprLetRec bindings body -> eval body (recursive env bindings)
				in λe. eval e (λx. error x)`, known: []string{"[| letrec f x = x in f |]"}, later: "1"},
			"A known 'Expr' stays in the code, which takes it apart here. It depends on 'recursive', which calls itself",
		},
		{trial{program: closures + `let y = ExprVar "y" in λn. eval (ExprApp (ExprLam "y" y) y) (extendEnv emptyEnv "y" (VN n))`, later: "1"}, stored},
		{
			trial{program: `data Op = Down | Unless target
				letrec go pc x = case nth [Down, Unless 0] pc of Down -> go 1 (x - 1) | Unless target -> if x == 0 then x else go target x
				in go 0`, later: "3"},
			"A known 'Op' stays in the code, which takes it apart here.",
		},
		{
			trial{program: `data Op = Down | Unless target | Stop
				λcode x. letrec go pc x = case nth code pc of
					Down -> go (pc + 1) (x - 1)
					Unless target -> if x == 0 then go (pc + 1) x else go target x
					Stop -> x
				in go 0 x`, known: []string{"[Down, Unless 0, Stop]"}, later: "3"},
			"A known 'Op' stays in the code, which takes it apart here. It depends on 'go', which calls itself under dynamic control",
		},
	} {
		c.lang = "meta"
		if notes := notesOn(t, c.program, len(c.known)); len(notes) != 1 || !strings.HasPrefix(notes[0], c.want) {
			t.Errorf("got %q, want %s", notes, c.want)
		}
		if got := c.check(t); got.Kind != "" {
			t.Errorf("got %v from %s", got, c.program)
		}
	}
}
