package core

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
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
	x := expander{Options: options, taken: program.Names, made: map[string]int{}}
	return x.expand(program.Body)
}

// Read parses and expands text, and raises its error if it has one.
func Read(text string, options Options) Expr {
	return Expand(syntax.Parse(source.Decode(text)), options)
}

type expander struct {
	Options
	inBracket bool
	taken     map[string]bool // the program's own names
	made      map[string]int  // how many names were tried for each base
	implied   int             // how many fields constructors have left to later arguments
}

func (x *expander) expand(n *syntax.Node) Expr {
	stack.Guard()
	switch n.Form {
	case syntax.Lambda:
		return x.function(n.Span, n.Parts)
	case syntax.Let:
		return x.let(n)
	case syntax.LetRec:
		return x.letRec(n)
	case syntax.For:
		return x.forLoop(n)
	case syntax.Case:
		return x.caseOf(n)
	case syntax.Construct:
		return x.construct(n)
	}
	outer := x.inBracket
	x.inBracket = n.Form == syntax.Bracket || outer && n.Form != syntax.Escape
	parts := x.expandAll(n.Parts)
	x.inBracket = outer
	return assemble(n, parts)
}

func (x *expander) expandAll(nodes []*syntax.Node) []Expr {
	parts := make([]Expr, len(nodes))
	for i, n := range nodes {
		parts[i] = x.expand(n)
	}
	return parts
}

// assemble makes a form that binds nothing from its expanded parts.
func assemble(n *syntax.Node, parts []Expr) Expr {
	at := At(n.Span)
	switch n.Form {
	case syntax.Name:
		return &Var{at, n.Text}
	case syntax.Rest:
		return &Var{at, Rest}
	case syntax.Tuple:
		return &Tuple{at, parts, ""}
	case syntax.Apply:
		return &App{at, parts[0], parts[1]}
	case syntax.Assign:
		return &Assign{at, n.Text, parts[0]}
	case syntax.Sequence:
		return &Seq{at, parts[0], parts[1]}
	case syntax.If:
		if len(parts) == 2 {
			return &If{at, parts[0], parts[1], integer(at, 0)}
		}
		return &If{at, parts[0], parts[1], parts[2]}
	case syntax.While:
		return &While{at, parts[0], parts[1]}
	case syntax.Binary:
		return &Binary{at, n.Op, parts[0], parts[1]}
	case syntax.And:
		return &If{at, parts[0], parts[1], boolean(at, false)}
	case syntax.Or:
		return &If{at, parts[0], boolean(at, true), parts[1]}
	case syntax.Not:
		return &If{at, parts[0], boolean(at, false), boolean(at, true)}
	case syntax.Negate:
		return &Binary{at, value.Sub, integer(at, 0), parts[0]}
	case syntax.Project:
		index, _ := strconv.ParseInt(n.Text, 10, 64) // out of range, it is the largest
		return &Proj{at, int(min(index, math.MaxInt32)), parts[0]}
	}
	if len(parts) == 1 {
		return word(at, n.Form, parts[0])
	}
	return &Const{at, literal(n)}
}

func word(at At, form syntax.Form, operand Expr) Expr {
	switch form {
	case syntax.Print:
		return &Print{at, operand}
	case syntax.Error:
		return &Error{at, operand}
	case syntax.Abort:
		return &Abort{at, operand}
	case syntax.Reset:
		return &Reset{at, operand}
	case syntax.Shift:
		return &Shift{at, operand}
	case syntax.Callcc:
		return &Callcc{at, operand}
	case syntax.Lift:
		return &Lift{at, operand}
	case syntax.Bracket:
		return &Bracket{at, operand}
	case syntax.Escape:
		return &Escape{at, operand}
	default:
		return &Run{at, operand}
	}
}

func literal(n *syntax.Node) value.Value {
	switch n.Form {
	case syntax.Integer:
		if small, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			return value.Int(small)
		}
		digits, negative := strings.CutPrefix(n.Text, "-")
		large := decimal(digits)
		if negative {
			large.Neg(large)
		}
		return value.FromBig(large)
	case syntax.Boolean:
		return value.Bool(n.Text == "true")
	case syntax.String:
		return value.Str(n.Text)
	default:
		return value.Nil{}
	}
}

// decimal reads a long number by halves, since big.Int's own reading takes quadratic time.
func decimal(digits string) *big.Int {
	const short = 2000
	if len(digits) <= short {
		n, _ := new(big.Int).SetString(digits, 10)
		return n
	}
	half := len(digits) / 2
	high, low := decimal(digits[:len(digits)-half]), decimal(digits[len(digits)-half:])
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(half)), nil)
	return high.Add(high.Mul(high, scale), low)
}

func integer(at At, n int) Expr  { return &Const{at, value.Int(n)} }
func boolean(at At, b bool) Expr { return &Const{at, value.Bool(b)} }
