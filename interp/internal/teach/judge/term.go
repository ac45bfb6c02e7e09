package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// term is a program to try. All forms have one shape, so that enumerating and shrinking need no case for each.
// A term has a few dozen forms, so no recursion over one needs a guard.
type term struct {
	form   form
	name   string   // of a variable or a binder, or a string's content
	number int      // an integer, an index, or 1 for true
	names  []string // of a letrec, whose parts are the one or two functions and then the body
	parts  []*term

	// weight orders the terms of one size: small numbers, early names and plain forms read best.
	size, weight int
	uses         formSet
	hash         uint64
}

// made is a copy of t with the fields that follow from the others.
func made(t term) *term {
	t.size, t.uses, t.hash = 1, setOf(t.form), 0
	if t.weight = 8*int(t.form) + 2*max(t.number, 1-t.number) + len(t.name); t.hasName() {
		t.weight += strings.Index("xyzfgpqriu", t.name) + 10*(len(t.name)-1)
	}
	mix := func(word uint64) {
		t.hash = (t.hash + word + 1) * 0x9e3779b97f4a7c15
		t.hash ^= t.hash >> 29
	}
	mix(uint64(t.form))
	mix(uint64(t.number))
	for _, letter := range t.name + strings.Join(t.names, " ") {
		mix(uint64(letter))
	}
	for _, part := range t.parts {
		t.size, t.weight, t.uses = t.size+part.size, t.weight+part.weight, t.uses|part.uses
		mix(part.hash)
	}
	return &t
}

func node(f form, parts ...*term) *term { return made(term{form: f, parts: parts}) }

func named(f form, name string, parts ...*term) *term {
	return made(term{form: f, name: name, parts: parts})
}

func literal(n int) *term { return made(term{form: number, number: n}) }

var falsehood, truth = node(boolean), made(term{form: boolean, number: 1})

// with is t with another part.
func (t *term) with(i int, part *term) *term {
	changed := *t
	changed.parts = slices.Clone(t.parts)
	changed.parts[i] = part
	return made(changed)
}

// walk visits t and every term inside it.
func (t *term) walk(visit func(*term)) {
	visit(t)
	for _, part := range t.parts {
		part.walk(visit)
	}
}

func (t *term) reads(name string) (found bool) {
	t.walk(func(inner *term) { found = found || inner.form == variable && inner.name == name })
	return found
}

func (t *term) hasName() bool { return strings.HasPrefix(forms[t.form].fields, "x") }

// binds reports whether t binds a name around one of its parts.
func (t *term) binds(name string, part int) bool {
	return t.name == name && (t.form == lambda || t.form == let && part == 1) || slices.Contains(t.names, name)
}

// String is the term as Rung text.
func (t *term) String() string { return core.Text(t.core(true)) }

func (t *term) core(keepLetRec bool) core.Expr {
	part := func(i int) core.Expr { return t.parts[i].core(keepLetRec) }
	switch t.form {
	case number, boolean, text, null:
		return &core.Const{Value: t.constant()}
	case variable:
		return &core.Var{Name: t.name}
	case sequence:
		return &core.Seq{First: part(0), Second: part(1)}
	case let:
		return &core.Let{Name: t.name, Bound: part(0), Body: part(1)}
	case lambda:
		return &core.Lam{Param: t.name, Body: part(0)}
	case apply:
		return &core.App{Fun: part(0), Arg: part(1)}
	case letRec:
		e := &core.LetRec{Body: part(len(t.names))}
		for i, name := range t.names {
			e.Bindings = append(e.Bindings, core.Binding{Name: name, Bound: part(i)})
		}
		if keepLetRec {
			return e
		}
		return e.ByValue()
	case assign:
		return &core.Assign{Name: t.name, Value: part(0)}
	case conditional:
		return &core.If{Cond: part(0), Then: part(1), Else: part(2)}
	case loop:
		return &core.While{Cond: part(0), Body: part(1)}
	case tuple:
		e := &core.Tuple{}
		for i := range t.parts {
			e.Items = append(e.Items, part(i))
		}
		return e
	case project:
		return &core.Proj{Index: t.number, Of: part(0)}
	case printing:
		return &core.Print{Arg: part(0)}
	case failing:
		return &core.Error{Arg: part(0)}
	case abort:
		return &core.Abort{Arg: part(0)}
	case reset:
		return &core.Reset{Arg: part(0)}
	case shift:
		return &core.Shift{Arg: part(0)}
	case callcc:
		return &core.Callcc{Arg: part(0)}
	default:
		return &core.Binary{Op: forms[t.form].op, Left: part(0), Right: part(1)}
	}
}

// constant is the value of a literal, or the first field of any other term that has more than its parts.
func (t *term) constant() value.Value {
	switch t.form {
	case number, project:
		return value.Int(t.number)
	case boolean:
		return value.Bool(t.number == 1)
	case null:
		return value.Nil{}
	default:
		return value.Str(t.name)
	}
}

// constructors has one for each form that an interpreter takes.
type constructors [formCount]*value.Constructor

// tree is the term as the value that its quote builds.
func (t *term) tree(c *constructors, bareAbort bool) value.Value {
	fields, parts := make([]value.Value, len(forms[t.form].fields)), t.parts
	next := func() (part value.Value) {
		if part = parts[0].tree(c, bareAbort); t.form == abort && bareAbort {
			part = parts[0].constant()
		}
		parts = parts[1:]
		return part
	}
	for i, field := range forms[t.form].fields {
		var items []value.Value
		switch field {
		case 'e':
			fields[i] = next()
		case 'l':
			for range t.parts {
				items = append(items, next())
			}
			fields[i] = listOf(items)
		case 'r':
			for _, name := range t.names {
				items = append(items, &value.Tuple{Items: []value.Value{value.Str(name), next()}, Round: true})
			}
			fields[i] = listOf(items)
		default:
			fields[i] = t.constant()
		}
	}
	return &value.Made{Ctor: c[t.form], Fields: fields}
}

func listOf(items []value.Value) value.Value {
	if len(items) == 0 {
		return &value.Made{Ctor: value.EmptyList}
	}
	return &value.Made{Ctor: value.Cons, Fields: []value.Value{items[0], listOf(items[1:])}}
}

// written is a tree on one line, as Haskell's `deriving Read` takes it or as JSON.
func written(v value.Value, asJSON bool) string {
	switch v := v.(type) {
	case value.Int:
		return strconv.Itoa(int(v))
	case value.Str:
		return value.Quote(string(v))
	case value.Bool:
		word := strconv.FormatBool(bool(v))
		if asJSON {
			return word
		}
		return strings.ToUpper(word[:1]) + word[1:]
	}
	var items []string
	ctor := value.MakerOf(v)
	isForm := ctor != nil && ctor.Type != value.List
	for _, component := range components(v.(value.Compound), mostComponents) {
		item := written(component, asJSON)
		inner := value.MakerOf(component)
		if isForm && !asJSON && (item[0] == '-' || inner != nil && inner.Type != value.List && inner.Fields > 0) {
			item = "(" + item + ")"
		}
		items = append(items, item)
	}
	switch {
	case isForm && asJSON:
		items = slices.Insert(items, 0, value.Quote(ctor.Name))
	case isForm:
		return strings.Join(slices.Insert(items, 0, ctor.Name), " ")
	case ctor == nil && !asJSON:
		return "(" + strings.Join(items, ", ") + ")"
	}
	return "[" + strings.Join(items, ", ") + "]"
}
