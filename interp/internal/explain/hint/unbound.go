package hint

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/spelling"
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
}

func (g *guesser) foreignWord() message.Message {
	if spelling.Nearest(g.name(), g.visible) != "" {
		return message.Message{}
	}
	if g.name() == "return" {
		return message.New("hint.return")
	}
	if ours, ok := foreignWords[g.name()]; ok {
		return message.New("hint.foreign", g.name(), ours)
	}
	return message.Message{}
}

func (g *guesser) nearName() message.Message {
	candidates := slices.Concat(g.visible, g.ConstructorNames())
	// Short reserved words are near too many ordinary names, and constructors near `nil` and `fun`.
	for _, word := range syntax.Reserved() {
		if len(word) > 3 && !syntax.IsCapitalised(word) {
			candidates = append(candidates, word)
		}
	}
	if near := spelling.Nearest(g.name(), candidates); near != "" {
		return message.New("hint.near", near)
	}
	return message.Message{}
}

func (g *guesser) undeclared() message.Message {
	name := g.name()
	switch language := term.Guess(name); {
	case g.path[0].Form == syntax.Assign:
		return message.New("hint.assign-first", name)
	case language != "" && len(g.Types) == 0 && g.path[0].Span.Start == g.Body.Span.Start && name != "Nil":
		return message.New("hint.term", language)
	case syntax.IsCapitalised(name):
		return message.New("hint.declare", name)
	}
	return message.New("hint.define", name)
}
