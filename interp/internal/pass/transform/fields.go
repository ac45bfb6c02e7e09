package transform

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/lang/syntax"
)

// describeFields words the fields of the new constructors as types, `AddLeft Expr (Env Val) Cont`,
// if the program's own declarations tell them all. Otherwise they are the variables' names, `AddLeft b env k`.
func (d *defunctionaliser) describeFields(declared []*dataType) {
	types := d.declaredTypes()
	typeOf := func(name string) string {
		if t := d.flow.variables[name]; t != nil {
			return types[t.root()]
		}
		return ""
	}
	describe := typeOf
	for _, t := range declared {
		for _, f := range t.members {
			if !d.tree.Meta || slices.Contains(mapped(d.units[f].free, typeOf), "") {
				describe = d.spelling
			}
		}
	}
	for _, t := range declared {
		t.fields = mapped(t.members, func(f *function) []string { return mapped(d.units[f].free, describe) })
	}
}

// declaredTypes has what the data declarations call the values of each flow type, or "" where they disagree.
func (d *defunctionaliser) declaredTypes() map[*flowType]string {
	types := map[*flowType]string{}
	note := func(t *flowType, text string) {
		if other, noted := types[t.root()]; noted && other != text {
			text = ""
		}
		types[t.root()] = text
	}
	for f, t := range d.types {
		note(f.flowType, t.Name)
	}
	for _, made := range d.flow.constructed {
		ctor := d.tree.Constructor(made.ctor.Name)
		if ctor == nil || ctor.Value != made.ctor {
			continue
		}
		if len(ctor.Type.Head) == 1 {
			note(made.flowType, ctor.Type.Head[0])
		}
		for i, field := range ctor.Fields {
			if words := strings.FieldsFunc(field, isPunctuation); len(words) > 0 && all(words, syntax.IsCapitalised) {
				note(made.part(d.flow.labelOf(made.ctor, i)), field)
			}
		}
	}
	return types
}

func isPunctuation(r rune) bool { return strings.ContainsRune("()[], ", r) }
