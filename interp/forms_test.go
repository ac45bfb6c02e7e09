package interp_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// formSamples have every form of the syntax and of core between them. A new form needs one here.
// Each is small, so that a pass which refuses one form still meets the others.
var formSamples = []string{
	"1 + 2 * -(3 - 4) / 1 % 5", "true", `"a" ++ 1`, "nil", "let x = 1 in x", "(λx (). x) 1 2", "π2 ⟨1, 2⟩", "let (a, b) = (1, 2) in b",
	"if 1 < 2 && not (1 >= 2) || 1 > 2 then 1 <= 1 else 1 != 2", "letrec f n = if n == 0 then 0 else f (n - 1) in f 2",
	"let x = 1 in x := 2; x", "let x = 0 in (while x < 2 do x := x + 1); x", "for i = 1 to 2 do print i", "print 1", `error "no"`,
	"1 + abort 2", "1 + reset (2 + shift (λk. k (k 1)))", "1 + callcc (λk. k 2)", ".!.<1 + .~(lift 2)>.",
	"data T = A | B x\ncase B 1 of A -> 0 | B n -> n",
	"#lang meta\n1 :: [2] @ [3]", "#lang meta\n[| λx. x + 1 |]", "#lang meta\nord \"a\"", "#lang meta\nlet h :: _ = [1] in (λ(Just n). n + h) (Just 2)",
	"#lang meta\nletrec f 0 = 1 and f n = n in f 2",
}

// samplesOnEachRung gives each sample as it is and, if it names no rung, on meta too.
func samplesOnEachRung() (programs []string) {
	for _, sample := range formSamples {
		if programs = append(programs, sample); !strings.HasPrefix(sample, "#lang") {
			programs = append(programs, "#lang meta\n"+sample)
		}
	}
	return programs
}

// declaredForms reads the source of core for the types that have its sealing method.
func declaredForms(t *testing.T) (names []string) {
	t.Helper()
	paths, _ := filepath.Glob("internal/lang/core/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil && method.Name.Name == "form" {
				names = append(names, fmt.Sprint("*core.", method.Recv.List[0].Type.(*ast.StarExpr).X))
			}
		}
	}
	return names
}

func eachCoreForm(program string, visit func(core.Expr)) {
	look := func(e core.Expr) bool {
		visit(e)
		return true
	}
	core.Walk(core.Read(program, core.Options{KeepLetRec: true}), func(e core.Expr) bool {
		if name, ok := e.(*core.Var); ok && library.Has(name.Name) {
			core.Walk(library.Find(name.Name).Value, look)
		}
		return look(e)
	})
}

func TestEveryFormHasASample(t *testing.T) {
	seen := map[any]bool{}
	for _, program := range samplesOnEachRung() {
		syntax.Walk(syntax.Parse(source.Decode(program)).Body, func(n *syntax.Node) bool {
			if seen[n.Form] = true; n.Form == syntax.Binary {
				seen[n.Op] = true
			}
			return true
		})
		eachCoreForm(program, func(e core.Expr) { seen[fmt.Sprintf("%T", e)] = true })
	}
	var wanted []any
	for form := range syntax.Rest { // only the prompt makes a Rest, which is the last
		wanted = append(wanted, form)
	}
	for _, op := range value.Operators() {
		wanted = append(wanted, op)
	}
	declared := declaredForms(t)
	for _, name := range declared {
		wanted = append(wanted, name)
	}
	for _, form := range wanted {
		if !seen[form] {
			t.Errorf("no sample has the %T %v", form, form)
		}
	}
	if !slices.Contains(declared, "*core.Lam") {
		t.Errorf("the forms of core were not found: %v", declared)
	}
}

func TestEveryFormIsPrintedAndRebuilt(t *testing.T) {
	for _, program := range samplesOnEachRung() {
		preamble := syntax.Preamble(syntax.Parse(source.Decode(program)))
		e := core.Read(program, core.Options{KeepLetRec: true})
		if again := core.Text(core.Read(preamble+core.Text(e), core.Options{KeepLetRec: true})); again != core.Text(e) {
			t.Errorf("%s is printed as %s, which reads as %s", program, core.Text(e), again)
		}
		eachCoreForm(program, func(e core.Expr) {
			if copied := core.Rebuild(e, core.Children(e)); !reflect.DeepEqual(copied, e) && !core.Is[*core.Lam](e) || core.Text(copied) != core.Text(e) {
				t.Errorf("%s is rebuilt as %s", core.Text(e), core.Text(copied))
			}
			var others []core.Expr
			for i := range core.Children(e) {
				others = append(others, &core.Var{Name: fmt.Sprint("child", i)})
			}
			rebuilt := core.Rebuild(e, others)
			if !slices.Equal(core.Children(rebuilt), others) || strings.Count(core.Text(rebuilt), "child") != len(others) {
				t.Errorf("%s with other children is %s", core.Text(e), core.Text(rebuilt))
			}
		})
	}
}

// A command either takes a form or refuses it in words. A program that it writes does what the sample does.
func TestEveryFormGoesThroughEveryCommand(t *testing.T) {
	requests := []interp.Request{
		{Command: "fmt", As: "haskell"}, {Command: "fmt", As: "ocaml"}, {Command: "stage", Tags: "needed"}, {Command: "trace", Strategy: "need"},
		{Command: "transform", To: []string{"anf"}}, {Command: "transform", To: []string{"cps"}}, {Command: "transform", To: []string{"cps", "defun"}},
	}
	for _, command := range interp.Commands() {
		requests = append(requests, interp.Request{Command: command.Name})
	}
	sameMeaning := []string{"fmt", "desugar", "transform", "specialize"}
	for _, program := range samplesOnEachRung() {
		want := interp.Do(t.Context(), interp.Request{Command: "run", Source: program})
		for _, request := range requests {
			request.Source = program
			switch response := interp.Do(t.Context(), request); {
			case response.Error != nil && response.Error.Kind == "internal":
				t.Errorf("%s %v of %s: %v", request.Command, request.To, program, response.Error)
			case response.Error == nil && slices.Contains(sameMeaning, request.Command):
				again := interp.Request{Command: "run", Source: *response.Program, From: request.As}
				if request.As != "" {
					again.Lang = syntax.LangOf(source.Decode(program))
				}
				got, wanted := answerOf(interp.Do(t.Context(), again)), answerOf(want)
				if got.Value != wanted.Value || got.Output != wanted.Output || got.Kind != wanted.Kind {
					t.Errorf("%s %v of %s is\n%s\nwhich gives %v, not %v", request.Command, request.To, program, *response.Program, got, wanted)
				}
			}
		}
	}
}

// A new reserved word would break the programs that use it as a name.
func TestNoWordBecomesReserved(t *testing.T) {
	const released = "False True abort and callcc case data do else end error false for fun if in let letrec lift nil not of print reset shift then to true while"
	if got := strings.Join(syntax.Reserved(), " "); got != released {
		t.Errorf("the reserved words are\n%s\nand were\n%s", got, released)
	}
}
