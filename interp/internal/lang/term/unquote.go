package term

import (
	"math"
	"strconv"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Quote writes a value as the quote that builds it, and fails if there is none.
// With a width other than 0, it looks at only as much of the value as that many characters could show.
func (v *Vocabulary) Quote(tree value.Compound, width int) (text string, ok bool) {
	u := unquoter{Vocabulary: v, width: width, room: fault.MaxProgramBytes}
	if width > 0 {
		u.room = 2 * width * roomForForm
	}
	n := u.tree(tree, 0)
	if u.failed {
		return "", false
	}
	return syntax.Line(&syntax.Node{Form: syntax.Quote, Parts: []*syntax.Node{n}}), true
}

// roomForForm is about how many bytes of a program a form takes.
const roomForForm = 8

type unquoter struct {
	*Vocabulary
	width  int
	room   int // in bytes; it bounds the work on a small value that shares its way to an astronomical size
	failed bool
}

// stopped reports whether nothing more is to be read. A whole quote fails once it is longer than a program.
func (u *unquoter) stopped() bool {
	u.failed = u.failed || u.room < 0 && u.width == 0
	return u.failed || u.room < 0
}

func (u *unquoter) tree(v value.Value, depth int) *syntax.Node {
	c := u.meanings[value.MakerOf(v)]
	u.room -= roomForForm
	if u.failed = u.failed || c == nil && u.room >= 0 || depth > fault.MaxNesting; u.stopped() {
		return &syntax.Node{Form: syntax.Name, Text: "…"}
	}
	stack.Guard()
	n := &syntax.Node{Form: c.form, Op: c.op}
	for i, wanted := range []sort(c.fields) {
		field := value.Flat(v.(value.Data).At(i))
		switch {
		case c.form == syntax.Abort && u.AbortsWithInteger():
			n.Parts = append(n.Parts, &syntax.Node{Form: syntax.Integer, Text: u.literal(field, integer)})
		case wanted == constructed:
			n.Parts = append(n.Parts, u.tree(field, depth+1))
		case wanted == list:
			n.Text = "["
			u.each(field, func(item value.Value) { n.Parts = append(n.Parts, u.tree(item, depth+1)) })
		case wanted == bindings:
			n.Parts = u.bindings(field, depth+1)
		case wanted == name:
			n.Parts = append(n.Parts, &syntax.Node{Form: syntax.Name, Text: u.literal(field, name)})
		default:
			n.Text = u.literal(field, wanted)
		}
	}
	if n.Form == syntax.Project {
		index, err := strconv.Atoi(n.Text)
		u.failed = u.failed || err != nil || index < 1 || index > math.MaxInt32
	}
	return regroup(n)
}

func (u *unquoter) each(items value.Value, visit func(value.Value)) {
	for value.MakerOf(items) == value.Cons && !u.failed {
		visit(items.(value.Data).At(0))
		if items = items.(value.Data).At(1); u.stopped() {
			return
		}
	}
	u.failed = u.failed || value.MakerOf(items) != value.EmptyList
}

func (u *unquoter) bindings(pairs value.Value, depth int) (nodes []*syntax.Node) {
	seen := map[string]bool{}
	u.each(pairs, func(item value.Value) {
		pair, ok := item.(value.Compound)
		if !ok || pair.Kind() != value.TupleKind || pair.Len() != 2 {
			u.failed = true
			return
		}
		binder := &syntax.Node{Form: syntax.Name, Text: u.literal(value.Flat(pair.At(0)), name)}
		u.failed, seen[binder.Text] = u.failed || seen[binder.Text], true
		nodes = append(nodes, &syntax.Node{Form: syntax.Binding, Parts: []*syntax.Node{binder, u.tree(pair.At(1), depth)}})
	})
	u.failed = u.failed || len(nodes) == 0
	return nodes
}

func (u *unquoter) literal(v value.Value, wanted sort) (written string) {
	content, isString := v.(value.Str)
	switch {
	case wanted == text && isString, wanted == name && isString && syntax.IsName(string(content)) && syntax.Plain(string(content)) == string(content):
		written = string(content)
	case wanted == integer && v.Kind() == value.IntKind, wanted == boolean && v.Kind() == value.BoolKind:
		if u.width > 0 {
			return value.Brief(v, u.width+1)
		}
		written = value.Show(source.Span{}, v)
	default:
		u.failed = true
	}
	if u.width > 0 {
		return value.Clip(written, u.width+1)
	}
	u.room -= len(written)
	return written
}
