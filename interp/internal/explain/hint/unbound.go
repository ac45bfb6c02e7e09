package hint

import (
	"maps"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/term"
)

// name is the variable that was not bound.
func (g *guesser) name() string { return g.path[0].Text }

func namesIn(binders []*syntax.Node) (names []string) {
	for _, name := range syntax.Variables(binders...) {
		names = append(names, name.Text)
	}
	return names
}

// namesInScope is the names that are in lexical scope at the fault, the innermost first.
func (g *guesser) namesInScope() []string {
	var all []*syntax.Node
	for i, n := range g.path[1:] {
		all = append(all, n.BindersIn(g.path[i])...)
	}
	return namesIn(all)
}

func (g *guesser) ownLet() message.Message {
	for i, n := range g.path[1:] {
		binding := g.path[i]
		if n.Form != syntax.Let || binding.Form != syntax.Binding || binding.Parts[0].Text != g.name() {
			continue
		}
		hint, ofValue := message.New("hint.letrec", g.name()), len(parameters(binding)) == 0
		if ofValue {
			hint = message.New("hint.own-let", g.name())
		}
		if able, exists := g.current.WithLetRec(g.Program, ofValue); exists && able != g.current {
			return message.New("hint.letrec.elsewhere", hint, able)
		}
		return hint
	}
	return message.Message{}
}

func (g *guesser) dynamicScope() message.Message {
	if g.current.Semantics.Scope == rungs.Dynamic && slices.Contains(g.visible, g.name()) {
		return message.New("hint.dynamic-scope", g.name())
	}
	return message.Message{}
}

func (g *guesser) outOfScope() message.Message {
	elsewhere := g.first(func(n *syntax.Node) bool { return slices.Contains(namesIn(n.Binders()), g.name()) })
	switch {
	case elsewhere == nil:
		return message.Message{}
	case elsewhere.Span.Start > g.raised.At.Start && (elsewhere.Form == syntax.Let || elsewhere.Form == syntax.LetRec):
		return message.New("hint.defined-later", g.name(), g.line(elsewhere))
	}
	if near := spelling.Nearest(g.name(), g.visible); near != "" {
		return message.New("hint.near", near)
	}
	return message.New("hint.out-of-scope", g.name(), g.line(elsewhere))
}

// foreignWords are names that other languages have, with how Rung says the same.
var foreignWords = map[string]string{
	"lambda": "λx. e", "fn": "λx. e", "function": "λx. e", "def": "let f x = e in …", "var": "let x = e in …", "where": "let x = e in …",
	"elif": "else if", "elsif": "else if", "elseif": "else if", "match": "case e of …", "done": "end", "begin": "(a; b)",
	"null": "nil", "None": "nil", "unit": "nil", "mod": "a % b", "div": "a / b", "or": "a || b", "fst": "π1 t", "snd": "π2 t",
	"println": "print e", "printf": "print e", "display": "print e", "print_int": "print e", "print_string": "print e", "putStrLn": "print e",
	"raise": "error e", "failwith": "error e", "throw": "error e", "ref": "let x = e in x := …", "pi1": "π1", "pi2": "π2",
	"print_endline": "print e", "putStr": "print e", "undefined": `error "…"`, "otherwise": "else", "assert": `if not c then error "…"`,
	"rem": "a % b", "quot": "a / b", "succ": "n + 1", "pred": "n - 1", "negate": "-n", "even": "n % 2 == 0", "odd": "n % 2 != 0",
}

// foreignNames are names in the libraries of Haskell and OCaml, with what meta has in their place.
var foreignNames = map[string]string{
	"Some": "Just", "None": "Nothing", "hd": "head", "tl": "tail", "rev": "reverse", "len": "length", "flatten": "concat",
	"fold_left": "foldl", "foldl'": "foldl", "fold_right": "foldr f start xs", "exists": "any", "for_all": "all", "mem": "elem",
	"combine": "zip", "assoc": "lookup", "assoc_opt": "lookup", "concatMap": "concat (map f xs)", "concat_map": "concat (map f xs)",
	"zipWith": "map (λ(a, b). f a b) (zip xs ys)", "intercalate": "join", "unwords": `join " "`, "isAlpha": "isLetter", "digitToInt": "toInt",
	"string_of_int": "show", "int_of_string": "toInt", "read": "toInt", "explode": "chars", "fromJust": "let Just v = m in …",
	"newIORef": "ref", "readIORef": "get", "writeIORef": "set",
}

func (g *guesser) foreignWord() message.Message {
	name := g.name()
	ours, inLibrary := foreignNames[name]
	switch declaration := syntax.DeclarationHint(name); {
	case name == "return":
		return message.New("hint.return")
	case declaration != "" && g.path[0].Span.Start == g.Body.Span.Start:
		return message.New(declaration)
	case foreignWords[name] != "" && (!inLibrary || !g.Meta):
		return message.New("hint.foreign", name, foreignWords[name])
	case inLibrary:
		return needingMeta(message.New("hint.foreign", name, ours), g.current)
	}
	return message.Message{}
}

// ownNearName looks among the program's own names, which are likelier to be meant than any other.
func (g *guesser) ownNearName() message.Message {
	return g.nearest(slices.Concat(g.visible, slices.Sorted(maps.Keys(g.Constructors))))
}

func (g *guesser) nearName() message.Message {
	candidates := g.ConstructorNames()
	// Short reserved words are near too many ordinary names, and constructors near `nil` and `fun`.
	others := slices.DeleteFunc(syntax.Reserved(), func(word string) bool { return len(word) <= 3 || syntax.IsCapitalised(word) })
	if g.Meta {
		others = append(others, library.Names()...)
	}
	for _, word := range others {
		// `Print` is a slip, but `Left` is a constructor and no mistyped `lift`.
		if !syntax.IsCapitalised(g.name()) || strings.EqualFold(g.name(), word) {
			candidates = append(candidates, word)
		}
	}
	return g.nearest(candidates)
}

func (g *guesser) nearest(candidates []string) message.Message {
	if near := spelling.Nearest(g.name(), candidates); near != "" {
		return message.New("hint.near", near)
	}
	return message.Message{}
}

// wholeTerm looks for a program that is a constructor term.
func (g *guesser) wholeTerm() message.Message {
	if language := term.Guess(g.name()); language != "" && len(g.Types) == 0 && g.path[0].Span.Start == g.Body.Span.Start && g.name() != "Nil" {
		return message.New("hint.term", language)
	}
	return message.Message{}
}

func (g *guesser) undeclared() message.Message {
	switch name := g.name(); {
	case g.path[0].Form == syntax.Assign:
		return message.New("hint.assign-first", name)
	case syntax.IsCapitalised(name):
		return message.New("hint.declare", name)
	default:
		return message.New("hint.define", name)
	}
}
