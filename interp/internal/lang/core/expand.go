package core

import (
	"fmt"
	"math"
	"strconv"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/term"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Options say how sugar is expanded.
type Options struct {
	// KeepLetRec keeps letrec outside brackets too, for the semantics in which it is not sugar.
	KeepLetRec bool
}

// Rest is the name of the Var that stands for the body which a definition at the prompt leaves out.
const Rest = "□"

// Expand turns a program into the core language.
func Expand(program *syntax.Program, options Options) Expr {
	return newExpander(program, options).expand(program.Body)
}

func newExpander(program *syntax.Program, options Options) *expander {
	x := &expander{Options: options, program: program, made: map[string]int{}}
	if program.Meta {
		x.vocabulary = vocabularyOf(program)
	}
	return x
}

// Read parses and expands text, and raises its error if it has one.
func Read(text string, options Options) Expr {
	return Expand(syntax.Parse(source.Decode(text)), options)
}

type expander struct {
	Options
	inBracket  bool
	program    *syntax.Program
	vocabulary *term.Vocabulary
	made       map[string]int // how many names were tried for each base
	implied    int            // how many fields constructors have left to later arguments
}

func (x *expander) expand(n *syntax.Node) Expr {
	stack.Guard()
	at := At(n.Span)
	part := func(i int) Expr { return x.expand(n.Parts[i]) }
	switch n.Form {
	case syntax.Integer:
		return &Const{at, value.ParseInteger(n.Text)}
	case syntax.Boolean:
		return boolean(at, n.Text == "true")
	case syntax.String:
		return &Const{at, value.Str(n.Text)}
	case syntax.Nil:
		return &Const{at, value.Nil{}}
	case syntax.Name:
		return &Var{at, n.Text}
	case syntax.Rest:
		return &Var{at, Rest}
	case syntax.Tuple:
		return &Tuple{At: at, Items: x.expandAll(n.Parts), Round: x.program.Meta}
	case syntax.List:
		return x.list(n)
	case syntax.Cons:
		return &Construct{at, value.Cons, x.expandAll(n.Parts)}
	case syntax.Append:
		return &App{at, &App{at, &Var{at, Append}, part(0)}, part(1)}
	case syntax.Quote:
		return x.quote(n.Last())
	case syntax.Construct:
		return x.construct(n)
	case syntax.Lambda:
		return x.function("", n.Span, n.Parts)
	case syntax.Apply:
		return &App{at, part(0), part(1)}
	case syntax.Let:
		return x.let(n)
	case syntax.LetRec:
		return x.letRec(n)
	case syntax.Assign:
		return assign(at, n.Text, part(0))
	case syntax.Sequence:
		return &Seq{at, part(0), part(1)}
	case syntax.If:
		if len(n.Parts) == 2 {
			return &If{at, part(0), part(1), integer(at, 0)}
		}
		return &If{at, part(0), part(1), part(2)}
	case syntax.Case:
		if x.program.Meta {
			return x.match(n)
		}
		return x.caseOf(n)
	case syntax.While:
		return &While{at, part(0), part(1)}
	case syntax.For:
		return x.forLoop(n)
	case syntax.Binary:
		return &Binary{at, n.Op, part(0), part(1)}
	case syntax.And:
		return &If{at, part(0), part(1), boolean(at, false)}
	case syntax.Or:
		return &If{at, part(0), boolean(at, true), part(1)}
	case syntax.Not:
		return &If{at, part(0), boolean(at, false), boolean(at, true)}
	case syntax.Negate:
		return &Binary{at, value.Sub, integer(at, 0), part(0)}
	case syntax.Project:
		index, _ := strconv.ParseInt(n.Text, 10, 64) // out of range, it is the largest
		return &Proj{at, int(min(index, math.MaxInt32)), part(0)}
	case syntax.Print:
		return &Print{at, part(0)}
	case syntax.Error:
		return &Error{at, part(0)}
	case syntax.Abort:
		return &Abort{at, part(0)}
	case syntax.Reset:
		return &Reset{at, part(0)}
	case syntax.Shift:
		return &Shift{at, part(0)}
	case syntax.Callcc:
		return &Callcc{at, part(0)}
	case syntax.Lift:
		return &Lift{at, part(0)}
	case syntax.Bracket:
		return &Bracket{at, x.atStage(true, n.Last())}
	case syntax.Escape:
		return &Escape{at, x.atStage(false, n.Last())}
	case syntax.Run:
		return &Run{at, part(0)}
	case syntax.Unit, syntax.Binding, syntax.Arm:
	}
	panic(fmt.Errorf("the form %d is no expression", n.Form))
}

func (x *expander) atStage(inBracket bool, n *syntax.Node) Expr {
	outer := x.inBracket
	defer func() { x.inBracket = outer }()
	x.inBracket = inBracket
	return x.expand(n)
}

func (x *expander) expandAll(nodes []*syntax.Node) []Expr {
	parts := make([]Expr, len(nodes))
	for i, n := range nodes {
		parts[i] = x.expand(n)
	}
	return parts
}

func integer(at At, n int) Expr  { return &Const{at, value.Int(n)} }
func boolean(at At, b bool) Expr { return &Const{at, value.Bool(b)} }

func assign(at At, name string, e Expr) Expr { return &Assign{At: at, Name: name, Value: e} }
