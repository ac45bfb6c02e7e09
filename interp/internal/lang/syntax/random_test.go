package syntax

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

const declarations = "data Colour = Red | Green\ndata Tree = Tip | Leaf a | Pair a b | Node a b c\n"

// randomTrees makes trees of every form, with no regard for what they mean.
type randomTrees struct {
	*rand.Rand
	types []*Type
	names int
	meta  bool
}

func newRandomTrees(seed uint64) *randomTrees {
	return &randomTrees{Rand: rand.New(rand.NewPCG(seed, 0)), meta: seed%2 == 1, types: Parse(source.Decode(declarations + "0")).Types}
}

// header is what must stand before a tree.
func (r *randomTrees) header() string {
	if r.meta {
		return "#lang meta\n" + declarations
	}
	return "#lang full\n" + declarations
}

func oneOf[T any](r *randomTrees, choices ...T) T { return choices[r.IntN(len(choices))] }

func (r *randomTrees) leaf() *Node {
	return oneOf(r,
		&Node{Form: Integer, Text: oneOf(r, "0", "7", "-3", "123456789012345678901234567890")},
		&Node{Form: Boolean, Text: oneOf(r, "true", "false")},
		&Node{Form: String, Text: oneOf(r, "", "a\n\"b\"\\\t", "“-- (* ₂")},
		&Node{Form: Nil},
		&Node{Form: Name, Text: oneOf(r, "x", "f'", "Y", "rec", "_", "año", "a_rather_long_name")},
		&Node{Form: Name, Text: "y"},
	)
}

func (r *randomTrees) newName() *Node {
	r.names++
	if r.meta {
		return &Node{Form: Name, Text: "v" + strconv.Itoa(r.names)}
	}
	return &Node{Form: Name, Text: oneOf(r, "v", "W") + strconv.Itoa(r.names)}
}

func (r *randomTrees) binder() *Node {
	switch choice := r.IntN(14); {
	case choice == 0:
		return &Node{Form: Unit}
	case choice == 1:
		return r.tuple(r.binder)
	case choice == 2 && r.meta:
		return &Node{Form: List, Parts: several(r.IntN(3), r.binder)}
	case choice == 3 && r.meta:
		return &Node{Form: Cons, Parts: several(2, r.binder)}
	case choice == 4 && r.meta:
		return r.constructorPattern(oneOf(r, oneOf(r, r.types...).Constructors...))
	case choice == 5 && r.meta:
		if literal := r.leaf(); literal.Form != Name {
			return literal
		}
	}
	return r.newName()
}

func (r *randomTrees) constructorPattern(ctor *Constructor) *Node {
	fields := several(len(ctor.Fields), r.binder)
	if len(fields) > 1 && r.IntN(3) == 0 {
		fields = []*Node{{Form: Tuple, Text: "(", Parts: fields}}
	}
	return &Node{Form: Construct, Text: ctor.Name, Ctor: ctor, Parts: fields}
}

// clauses are of one function.
func (r *randomTrees) clauses(body func() *Node) []*Node {
	name, count := r.newName(), 1+r.IntN(2)
	return several(2+r.IntN(2), func() *Node {
		return &Node{Form: Binding, Parts: append(append([]*Node{name}, several(count, r.binder)...), body())}
	})
}

// quoted is a tree that a quote can hold.
func (r *randomTrees) quoted(depth int) *Node {
	r.meta = false
	defer func() { r.meta = true }()
	for {
		tree, allowed := r.tree(depth), true
		Walk(tree, func(n *Node) bool {
			allowed = allowed && !n.IsStaging() && n.Form != Case && n.Form != Construct
			return allowed
		})
		if allowed {
			return tree
		}
	}
}

func (r *randomTrees) tuple(item func() *Node) *Node {
	n := &Node{Form: Tuple, Text: oneOf(r, "(", "[", "⟨"), Parts: several(r.IntN(3), item)}
	if n.Text == "[" && r.meta {
		n.Text = "⟨"
	}
	if n.Text == "(" && len(n.Parts) < 2 {
		n.Parts = several(2, item)
	}
	return n
}

func several(count int, item func() *Node) []*Node {
	var nodes []*Node
	for range count {
		nodes = append(nodes, item())
	}
	return nodes
}

func (r *randomTrees) tree(depth int) *Node {
	part := func() *Node { return r.tree(depth - 1 - r.IntN(2)) }
	function := func() *Node {
		return &Node{Form: Binding, Parts: append(append([]*Node{r.newName()}, several(r.IntN(3), r.binder)...), part())}
	}
	if depth <= 0 {
		return r.leaf()
	}
	n := &Node{Form: oneOf(r, Form(r.IntN(int(Rest))), oneOf(r, Lambda, Apply, Sequence, Binary, If, Assign, Case, While))}
	if !r.meta && slices.Contains([]Form{List, Cons, Append, Quote}, n.Form) {
		return part()
	}
	switch n.Form {
	case Integer, Boolean, String, Nil, Unit, Name, Binding, Arm, Rest:
		return r.leaf()
	case List:
		n.Parts = several(r.IntN(4), part)
	case Quote:
		n.Parts = []*Node{r.quoted(depth - 1)}
	case Tuple:
		return r.tuple(part)
	case Construct:
		n.Ctor = oneOf(r, oneOf(r, r.types...).Constructors...)
		n.Text, n.Parts = n.Ctor.Name, several(r.IntN(len(n.Ctor.Fields)+1), part)
	case Lambda:
		n.Parts = append(several(1+r.IntN(2), r.binder), part())
	case Let:
		n.Parts = []*Node{oneOf(r, function(), &Node{Form: Binding, Parts: []*Node{r.binder(), r.leaf()}}), part()}
	case LetRec:
		if n.Parts = several(1+r.IntN(2), function); r.meta && r.IntN(2) == 0 {
			n.Parts = append(r.clauses(part), n.Parts[1:]...)
		}
		n.Parts = append(n.Parts, part())
	case Case:
		n.Parts = append([]*Node{part()}, r.arms(part)...)
	case For:
		n.Parts = append([]*Node{r.newName()}, several(3, part)...)
	case If:
		n.Parts = several(2+r.IntN(2), part)
	case Binary:
		n.Op, n.Parts = oneOf(r, value.Operators()...), several(2, part)
	case Apply, Sequence, While, And, Or, Cons, Append:
		n.Parts = several(2, part)
	case Assign:
		n.Text, n.Parts = "x", several(1, part)
	case Project:
		n.Text, n.Parts = "2", several(1, part)
	case Negate:
		n.Parts = several(1, part)
		return negate(n)
	case Not, Print, Error, Abort, Reset, Shift, Callcc, Lift, Bracket, Escape, Run:
		n.Parts = several(1, part)
	}
	return n
}

func (r *randomTrees) arms(body func() *Node) (arms []*Node) {
	arm := func(pattern *Node) *Node { return &Node{Form: Arm, Parts: []*Node{pattern, body()}} }
	ctors := oneOf(r, r.types...).Constructors
	for _, i := range r.Perm(len(ctors)) {
		switch {
		case r.meta && r.IntN(2) == 0:
			arms = append(arms, arm(oneOf(r, r.binder(), r.binder(), &Node{Form: Integer, Text: "-1"})))
		case r.IntN(3) == 0:
			return append(arms, arm(&Node{Form: Name, Text: "_"}))
		default:
			arms = append(arms, arm(r.constructorPattern(ctors[i])))
		}
	}
	return arms
}

// withComments puts comments between the tokens of a text, and returns them too.
func (r *randomTrees) withComments(text string) (commented string, comments []string) {
	file := source.Decode(text)
	tokens, _, _ := lex(file, file.Whole())
	var out strings.Builder
	var done int32
	for _, t := range tokens {
		out.WriteString(text[done:t.Start])
		done = t.Start
		comment := "(* " + strconv.Itoa(len(comments)) + " *)"
		switch {
		case t.startsLine && r.IntN(3) == 0 || t.kind == tEOF:
			comment = oneOf(r, comment, "-- "+comment, "(* two\n lines *)")
			out.WriteString(oneOf(r, " ", "\n\n") + comment + "\n")
		case r.IntN(12) == 0:
			out.WriteString(" " + comment)
		default:
			continue
		}
		comments = append(comments, comment)
	}
	return out.String(), comments
}

// shape writes a tree with all its structure, by a route that shares nothing with the printer.
func shape(n *Node) string {
	text := "{" + strconv.Itoa(int(n.Form)) + " " + strconv.Itoa(int(n.Op)) + " " + strconv.Quote(n.Text)
	for _, part := range n.Parts {
		text += " " + shape(part)
	}
	return text + "}"
}
