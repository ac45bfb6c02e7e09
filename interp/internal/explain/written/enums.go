package written

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// enums says where an integer is a constructor. Below meta, the constructors of a type
// that has no fields are plain numbers, so only the way that they flow can tell. A place
// that other integers reach too has no type, and shows the number.
type enums struct {
	forms     map[core.Expr]*value.Type
	variables map[variable]*value.Type
}

type variable struct {
	binder core.Expr
	name   string
}

func (enums) name(v value.Value, t *value.Type) value.Value {
	if tag, ok := v.(value.Int); ok && t != nil && tag >= 1 && int(tag) <= len(t.Constructors) && t.Constructors[tag-1].Fields == 0 {
		return &value.Made{Ctor: t.Constructors[tag-1]}
	}
	return v
}

// number is the type of all other integers.
var number = new(value.Type)

// A slot's parts are a function's parameter and result, and a tuple's first components. The rest share the last.
const (
	parameterPart = iota
	resultPart
	componentPart
	partCount = componentPart + 5
)

type enumFinder struct {
	flow.Graph
	*Program
	types     map[*flow.Slot]*value.Type
	forms     map[core.Expr]*flow.Slot
	variables []*flow.Slot
	fields    map[field]*flow.Slot
	// answer holds what reaches any delimiter.
	answer *flow.Slot
}

type field struct {
	constructor string
	index       int
}

func (p *Program) findEnums(program core.Expr) enums {
	if p.tree.Meta || !slices.ContainsFunc(p.tree.Types, func(t *syntax.Type) bool { return !t.HasFields }) {
		return enums{}
	}
	f := enumFinder{Program: p, types: map[*flow.Slot]*value.Type{}, forms: map[core.Expr]*flow.Slot{}, fields: map[field]*flow.Slot{}}
	resolved := resolve.Resolve(program, resolve.Options{})
	for range resolved.Variables {
		f.variables = append(f.variables, f.Slot(0))
	}
	f.answer = f.Slot(0)
	f.Flow(f.visit(resolved.Root), f.answer)
	f.Settle()
	f.spread()

	found := enums{map[core.Expr]*value.Type{}, map[variable]*value.Type{}}
	for form, slot := range f.forms {
		found.forms[form] = f.types[slot]
	}
	for i, v := range resolved.Variables {
		if v.Binder != nil {
			found.variables[variable{v.Binder.Form, v.Name}] = f.types[f.variables[i]]
		}
	}
	return found
}

func (f *enumFinder) spread() {
	for pending := slices.Clone(f.Slots); len(pending) > 0; {
		from := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, to := range from.Into {
			arrives, has := f.types[from], f.types[to]
			if arrives == nil || has == arrives || has == number {
				continue
			}
			if f.types[to] = arrives; has != nil {
				f.types[to] = number
			}
			pending = append(pending, to)
		}
	}
}

func (f *enumFinder) part(of *flow.Slot, i int) *flow.Slot {
	if of.Parts() == nil {
		parts := make([]*flow.Slot, partCount)
		for i := range parts {
			parts[i] = f.Slot(0)
		}
		f.Shape(of, parts...)
	}
	return of.Parts()[min(i, partCount-1)]
}

func (f *enumFinder) field(constructor string, index int) *flow.Slot {
	key := field{constructor, index}
	if f.fields[key] == nil {
		f.fields[key] = f.Slot(0)
	}
	return f.fields[key]
}

func (f *enumFinder) visit(n *resolve.Node) *flow.Slot {
	stack.Guard()
	result := f.Slot(0)
	f.forms[n.Form] = result
	children := make([]*flow.Slot, len(n.Children))
	for i, child := range n.Children {
		children[i] = f.visit(child)
	}
	bound := func(i int) *flow.Slot { return f.variables[n.Scopes[0].Variables[i].Index] }
	switch e := n.Form.(type) {
	case *core.Const:
		if o := f.origin(e); o.is(syntax.Construct) && !o.node.Ctor.Type.HasFields {
			f.types[result] = o.node.Ctor.Type.Value
		} else if e.Value.Kind() == value.IntKind {
			f.types[result] = number
		}
	case *core.Var:
		f.Flow(f.variables[n.Use.Index], result)
	case *core.Assign:
		f.Flow(children[0], f.variables[n.Use.Index])
		f.types[result] = number
	case *core.Lam:
		f.Flow(f.part(result, parameterPart), bound(0))
		f.Flow(children[0], f.part(result, resultPart))
	case *core.App:
		f.Flow(children[1], f.part(children[0], parameterPart))
		f.Flow(f.part(children[0], resultPart), result)
	case *core.Let, *core.LetRec:
		for i, child := range children[:len(children)-1] {
			f.Flow(child, bound(i))
		}
		f.Flow(children[len(children)-1], result)
	case *core.Seq, *core.If:
		for _, child := range children[1:] {
			f.Flow(child, result)
		}
	case *core.Tuple:
		for i, child := range children {
			if e.Ctor != "" {
				f.Flow(child, f.field(e.Ctor, i+1))
			} else {
				f.Flow(child, f.part(result, componentPart+i))
			}
		}
	case *core.Proj:
		if constructor := f.armOf[e.Span()]; constructor != "" {
			f.Flow(f.field(constructor, e.Index), result)
		} else {
			f.Flow(f.part(children[0], componentPart+max(0, e.Index-1)), result)
		}
	case *core.Shift, *core.Callcc:
		continuation := f.part(children[0], parameterPart)
		f.Flow(f.part(continuation, parameterPart), result)
		f.Flow(f.answer, f.part(continuation, resultPart))
		if core.Is[*core.Shift](e) {
			f.Flow(f.part(children[0], resultPart), f.answer)
		} else {
			f.Flow(f.part(children[0], resultPart), result)
		}
	case *core.Reset, *core.Abort:
		f.Flow(children[0], f.answer)
		f.Flow(f.answer, result)
	case *core.Binary, *core.While, *core.Print:
		f.types[result] = number
	case *core.Error, *core.Construct, *core.Case, *core.Primitive, core.Staging:
	}
	return result
}
