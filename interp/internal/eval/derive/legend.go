package derive

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

const empty = "∅"

// family is the names that share a letter.
type family struct {
	letter      string
	definitions []wire.Definition
	names       map[string]string // by text
}

// name gives equal texts one name.
func (f *family) name(text string) string {
	if f.names == nil {
		f.names = map[string]string{}
	}
	if f.names[text] == "" {
		f.names[text] = f.define(text)
	}
	return f.names[text]
}

// define is a new name for a text.
func (f *family) define(text string) string {
	name := tree.Numbered(f.letter, len(f.definitions)+1)
	f.definitions = append(f.definitions, wire.Definition{Name: name, Text: text})
	return name
}

func (f *family) nameIfLong(text string) string {
	if utf8.RuneCountInString(text) <= inlineWidth {
		return text
	}
	return f.name(text)
}

// NameMemory is the text of a memory or, if that is long, a name for it.
func (n *Notation) NameMemory(text string) string { return n.memories.nameIfLong(text) }

// NameValue is a name for any other value. Two closures may have one text and differ, so each gets its own.
func (n *Notation) NameValue(v value.Value, text string) string {
	if n.written[v] == "" {
		n.written[v] = n.values.define(text)
	}
	return n.written[v]
}

// Legend defines the names that have been given.
func (n *Notation) Legend() []wire.Definition {
	return append([]wire.Definition{}, slices.Concat(n.environments.definitions, n.memories.definitions, n.continuations.definitions, n.values.definitions)...)
}

// beingWritten marks an environment whose text is under way. One that is met again
// then holds a closure over itself, and has to have a name.
const beingWritten = ""

func (n *Notation) environment(env Environment) string {
	if text, seen := n.written[env]; seen {
		if text == beingWritten {
			n.written[env] = n.environments.define(beingWritten)
		}
		return n.written[env]
	}
	binding, ok := env.Innermost()
	if !ok {
		return empty
	}
	n.written[env] = beingWritten
	first := len(n.environments.definitions)
	text := n.write(nil, Phrase{binding.Outer, "[", value.Clip(core.BaseName(binding.Name), nameWidth), " := ", binding.Content, "]"})
	if name := n.written[env]; name != beingWritten {
		since := n.environments.definitions[first:]
		since[slices.IndexFunc(since, func(d wire.Definition) bool { return d.Name == name })].Text = text
	} else {
		n.written[env] = n.environments.nameIfLong(text)
	}
	return n.written[env]
}

// memory writes a small memory whole, without what was overwritten, and a large one as a change to the one before.
func (n *Notation) memory(m *Memory) string {
	if m.Before == nil {
		return empty
	}
	if text, seen := n.written[m]; seen {
		return text
	}
	before := n.write(nil, m.Before)
	stored := n.write(nil, Phrase{"[", m.At, " := ", m.Content, "]"})
	text := before + stored
	if cells, small := n.cells[m.Before]; small || m.Before.Before == nil {
		cells = append(slices.Clone(cells), make([]string, max(0, int(m.At)-len(cells)))...)
		cells[m.At-1] = stored
		if whole := empty + strings.Join(cells, ""); utf8.RuneCountInString(whole) <= wholeWidth {
			n.cells[m], text = cells, whole
		}
	}
	n.written[m] = n.memories.nameIfLong(text)
	return n.written[m]
}

// continuation names what awaits a call's value: its caller's continuation, if it is a
// tail call, and otherwise that one after the rest of the caller's form, k₁ ∘ (□ + 2).
func (n *Notation) continuation(call *Call) string {
	name, known := n.awaiting[call]
	switch {
	case known:
	case call.parent == nil || ruleOf(call.parent.expr) == "Abort":
		name = n.continuations.name("λ(v, M). v")
	case isTailCall(call):
		name = n.continuation(call.parent)
	default:
		name = n.continuations.name(n.continuation(call.parent) + " ∘ (" + n.withHole(call) + ")")
	}
	n.awaiting[call] = name
	return name
}

func isTailCall(call *Call) bool {
	caller := call.parent.expr
	hasTail := core.Is[*core.Let](caller) || core.Is[*core.Seq](caller) || core.Is[*core.If](caller)
	return hasTail && call.expr != core.Children(caller)[0]
}

// withHole writes what is left of the caller's form: the values that it has, the hole, and the parts still to come.
func (n *Notation) withHole(call *Call) string {
	caller := call.parent.expr
	children := core.Children(caller)
	for i, child := range children {
		if utf8.RuneCountInString(n.brief(child, partWidth)) > nameWidth {
			children[i] = &core.Var{Name: "…"}
		}
	}
	hole := &core.Var{Name: "□"}
	var rest core.Expr
	switch loop, isLoop := caller.(*core.While); {
	case isLoop && call.expr == loop.Cond:
		again := &core.Seq{First: children[1], Second: &core.Var{Name: "while …"}}
		rest = &core.If{Cond: hole, Then: again, Else: &core.Const{Value: value.Int(0)}}
	case isLoop:
		rest = &core.Seq{First: hole, Second: core.Rebuild(loop, children)}
	default:
		at := slices.Index(core.Children(caller), call.expr)
		children[at] = hole
		for i, earlier := at-1, call.previous; i >= 0; i, earlier = i-1, earlier.previous {
			children[i] = &core.Var{Name: OneLine(value.Brief(earlier.Value, nameWidth))}
		}
		rest = core.Rebuild(caller, children)
	}
	return OneLine(core.Brief(rest, wholeWidth))
}
