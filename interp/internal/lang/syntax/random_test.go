package syntax

import (
	"math/rand/v2"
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
}

func newRandomTrees(seed uint64) *randomTrees {
	return &randomTrees{Rand: rand.New(rand.NewPCG(seed, 0)), types: Parse(source.Decode(declarations + "0")).Types}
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
	return &Node{Form: Name, Text: oneOf(r, "v", "W") + strconv.Itoa(r.names)}
}

func (r *randomTrees) binder() *Node {
	switch r.IntN(10) {
	case 0:
		return &Node{Form: Nil}
	case 1:
		return r.tuple(r.binder)
	default:
		return r.newName()
	}
}

func (r *randomTrees) tuple(item func() *Node) *Node {
	n := &Node{Form: Tuple, Text: oneOf(r, "(", "[", "⟨"), Parts: several(r.IntN(3), item)}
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
	switch n.Form {
	case Integer, Boolean, String, Nil, Name, Binding, Arm:
		return r.leaf()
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
		n.Parts = append(several(1+r.IntN(2), function), part())
	case Case:
		n.Parts = append([]*Node{part()}, r.arms(part)...)
	case For:
		n.Parts = append([]*Node{r.newName()}, several(3, part)...)
	case If:
		n.Parts = several(2+r.IntN(2), part)
	case Binary:
		n.Op, n.Parts = value.Op(r.IntN(int(value.Join)+1)), several(2, part)
	case Apply, Sequence, While, And, Or:
		n.Parts = several(2, part)
	case Assign:
		n.Text, n.Parts = "x", several(1, part)
	case Project:
		n.Text, n.Parts = "2", several(1, part)
	case Negate:
		n.Parts = several(1, part)
		return negate(n)
	default:
		n.Parts = several(1, part)
	}
	return n
}

func (r *randomTrees) arms(body func() *Node) (arms []*Node) {
	ctors := oneOf(r, r.types...).Constructors
	for _, i := range r.Perm(len(ctors)) {
		if r.IntN(3) == 0 {
			return append(arms, &Node{Form: Arm, Text: "_", Parts: several(1, body)})
		}
		fields := several(len(ctors[i].Fields), r.binder)
		if len(fields) > 1 && r.IntN(3) == 0 {
			fields = []*Node{{Form: Tuple, Text: "(", Parts: fields}}
		}
		arms = append(arms, &Node{Form: Arm, Text: ctors[i].Name, Ctor: ctors[i], Parts: append(fields, body())})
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
