// Package ocaml writes code with tags as a whole OCaml program. The package tags decides where they go.
package ocaml

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/tags"
)

// Target writes tagged code as a whole OCaml program that prints its result.
type Target struct{}

const declaration = "type value = VInt of int | VBool of bool | VFun of (value -> value)"

var helpers = []tags.Definition{
	{Name: "f_int", Text: `let f_int = function VInt n -> n | _ -> failwith "type error: not an integer"`},
	{Name: "f_bool", Text: `let f_bool = function VBool b -> b | _ -> failwith "type error: not a boolean"`},
	{Name: "take_fun", Text: `let take_fun v x = match v with VFun f -> f x | _ -> failwith "type error: not a function"`},
	{Name: "equal", Text: `let equal a b = match a, b with
  | VFun _, _ | _, VFun _ -> failwith "type error: functions cannot be compared"
  | _ -> a = b`},
	{Name: "never_equal", Text: `let never_equal _ _ = false`},
	{Name: "incomparable", Text: `let incomparable _ _ = failwith "type error: functions cannot be compared"`},
	{Name: "print_integer", Text: `let print_integer n = print_endline (string_of_int n); 0`},
	{Name: "print_boolean", Text: `let print_boolean b = print_endline (string_of_bool b); 0`},
	{Name: "print_function", Text: `let print_function _ = print_endline "<function>"; 0`},
	{Name: "print_value", Text: `let print_value v =
  print_endline (match v with VInt n -> string_of_int n | VBool b -> string_of_bool b | VFun _ -> "<function>"); 0`},
}

var printers = map[flow.Kinds]string{
	tags.Integer: "print_integer", tags.Boolean: "print_boolean", tags.Function: "print_function", tags.Tagged: "print_value",
}

// shows are the expressions that write the result as text.
var shows = map[flow.Kinds]string{
	tags.Integer:  "(string_of_int result)",
	tags.Boolean:  "(string_of_bool result)",
	tags.Function: `(ignore result; "<fun>")`,
	tags.Tagged:   `(match result with VInt n -> string_of_int n | VBool b -> string_of_bool b | VFun _ -> "<fun>")`,
}

const showsTag = `(match result with
    | VInt n -> Printf.sprintf (if n < 0 then "VInt (%d)" else "VInt %d") n
    | VBool b -> Printf.sprintf "VBool %b" b
    | VFun _ -> "<fun>")`

// reserved has the keywords, and the library's names that the code itself mentions.
const reserved = " _ and as asr assert begin class constraint do done downto effect else end exception external" +
	" false for fun function functor if in include inherit initializer land lazy let lor lsl lsr lxor match method" +
	" mod module mutable new nonrec object of open or private rec sig struct then to true try type val virtual when" +
	" while with ignore not "

// LeftToRight is false: OCaml leaves the order open, and in practice goes from right to left.
func (Target) LeftToRight() bool { return false }

// SafeName is in ASCII, and does not start with a capital.
func (Target) SafeName(name string) string {
	var ascii strings.Builder
	for i, r := range name {
		switch {
		case r > unicode.MaxASCII:
			ascii.WriteString("u" + strconv.FormatInt(int64(r), 16) + "_")
		case i == 0:
			ascii.WriteRune(unicode.ToLower(r))
		default:
			ascii.WriteRune(r)
		}
	}
	name = ascii.String()
	if strings.Contains(reserved, " "+name+" ") || tags.Defines(helpers, name) {
		return name + "_"
	}
	return name
}

// Compare uses a helper unless both operands have one type, as OCaml's = needs.
func (Target) Compare(g *tags.Tagger, e *core.Binary, left, right tags.Piece) core.Expr {
	var equal core.Expr
	switch {
	case left.As == tags.Function || right.As == tags.Function:
		return g.Helper(e.At, "incomparable", left.Expr, right.Expr)
	case left.As == tags.Tagged || right.As == tags.Tagged:
		left, right = g.Convert(left, tags.Tagged), g.Convert(right, tags.Tagged)
		equal = g.Helper(e.At, "equal", left.Expr, right.Expr)
		g.Count += 2 // It takes both tags off.
	case left.As != right.As:
		equal = g.Helper(e.At, "never_equal", left.Expr, right.Expr)
	default:
		return &core.Binary{At: e.At, Op: e.Op, Left: left.Expr, Right: right.Expr}
	}
	if e.Op == value.NotEqual {
		return g.Helper(e.At, "not", equal)
	}
	return equal
}

// Print calls the helper for its operand's type.
func (Target) Print(g *tags.Tagger, at core.At, arg tags.Piece) core.Expr {
	if arg.As == tags.Tagged {
		g.Count++
	}
	return g.Helper(at, printers[arg.As], arg.Expr)
}

// Program prints the result, with its tag only where all values have one.
func (Target) Program(g *tags.Tagger, code tags.Piece) (string, []core.Mapping) {
	show := shows[code.As]
	if g.All {
		show = showsTag
	} else if code.As == tags.Tagged {
		g.Count++
	}
	var w writer
	w.text.WriteString("[@@@warning \"-a\"] (* Generated code may have unused variables. *)\n")
	w.text.WriteString(g.Prelude(declaration, helpers) + "\nlet () =\n  let result =")
	w.indent = 2
	w.newLine()
	w.write(resolve.Rename(code.Expr), loosest)
	w.text.WriteString("\n  in\n  print_endline " + show)
	return w.text.String(), w.forms
}
