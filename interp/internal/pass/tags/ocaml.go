package tags

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// ocamlTarget writes tagged code as a whole OCaml program that prints its result.
type ocamlTarget struct{}

const ocamlDeclaration = "type value = VInt of int | VBool of bool | VFun of (value -> value)"

var ocamlHelpers = []definition{
	{"f_int", `let f_int = function VInt n -> n | _ -> failwith "type error: not an integer"`},
	{"f_bool", `let f_bool = function VBool b -> b | _ -> failwith "type error: not a boolean"`},
	{"take_fun", `let take_fun v x = match v with VFun f -> f x | _ -> failwith "type error: not a function"`},
	{"equal", `let equal a b = match a, b with
  | VFun _, _ | _, VFun _ -> failwith "type error: functions cannot be compared"
  | _ -> a = b`},
	{"never_equal", `let never_equal _ _ = false`},
	{"incomparable", `let incomparable _ _ = failwith "type error: functions cannot be compared"`},
	{"print_integer", `let print_integer n = print_endline (string_of_int n); 0`},
	{"print_boolean", `let print_boolean b = print_endline (string_of_bool b); 0`},
	{"print_function", `let print_function _ = print_endline "<function>"; 0`},
	{"print_value", `let print_value v =
  print_endline (match v with VInt n -> string_of_int n | VBool b -> string_of_bool b | VFun _ -> "<function>"); 0`},
}

var ocamlPrinters = map[flow.Kinds]string{
	integer: "print_integer", boolean: "print_boolean", function: "print_function", tagged: "print_value",
}

// ocamlShows are the expressions that write the result as text.
var ocamlShows = map[flow.Kinds]string{
	integer:  "(string_of_int result)",
	boolean:  "(string_of_bool result)",
	function: `(ignore result; "<fun>")`,
	tagged:   `(match result with VInt n -> string_of_int n | VBool b -> string_of_bool b | VFun _ -> "<fun>")`,
}

const ocamlShowsTag = `(match result with
    | VInt n -> Printf.sprintf (if n < 0 then "VInt (%d)" else "VInt %d") n
    | VBool b -> Printf.sprintf "VBool %b" b
    | VFun _ -> "<fun>")`

// ocamlReserved has the keywords, and the library's names that the code itself mentions.
const ocamlReserved = " _ and as asr assert begin class constraint do done downto effect else end exception external" +
	" false for fun function functor if in include inherit initializer land lazy let lor lsl lsr lxor match method" +
	" mod module mutable new nonrec object of open or private rec sig struct then to true try type val virtual when" +
	" while with ignore not "

// OCaml leaves the order open, and in practice goes from right to left.
func (ocamlTarget) leftToRight() bool { return false }

// An OCaml variable is in ASCII, and does not start with a capital.
func (ocamlTarget) safeName(name string) string {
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
	if strings.Contains(ocamlReserved, " "+name+" ") || defines(ocamlHelpers, name) {
		return name + "_"
	}
	return name
}

func (ocamlTarget) compare(g *tagger, e *core.Binary, left, right piece) core.Expr {
	var equal core.Expr
	switch {
	case left.as == function || right.as == function:
		return g.helper(e.At, "incomparable", left.Expr, right.Expr)
	case left.as == tagged || right.as == tagged:
		left, right = g.convert(left, tagged), g.convert(right, tagged)
		equal = g.helper(e.At, "equal", left.Expr, right.Expr)
		g.count += 2 // It takes both tags off.
	case left.as != right.as:
		equal = g.helper(e.At, "never_equal", left.Expr, right.Expr)
	default:
		return &core.Binary{At: e.At, Op: e.Op, Left: left.Expr, Right: right.Expr}
	}
	if e.Op == value.NotEqual {
		return g.helper(e.At, "not", equal)
	}
	return equal
}

func (ocamlTarget) print(g *tagger, at core.At, arg piece) core.Expr {
	if arg.as == tagged {
		g.count++
	}
	return g.helper(at, ocamlPrinters[arg.as], arg.Expr)
}

func (ocamlTarget) program(g *tagger, code piece) (string, []core.Mapping) {
	show := ocamlShows[code.as]
	if g.all {
		show = ocamlShowsTag
	} else if code.as == tagged {
		g.count++
	}
	var w ocamlWriter
	w.text.WriteString("[@@@warning \"-a\"] (* Generated code may have unused variables. *)\n")
	w.text.WriteString(g.prelude(ocamlDeclaration, ocamlHelpers) + "\nlet () =\n  let result =")
	w.indent = 2
	w.newLine()
	w.write(resolve.Rename(code.Expr), loosest)
	w.text.WriteString("\n  in\n  print_endline " + show)
	return w.text.String(), w.forms
}
