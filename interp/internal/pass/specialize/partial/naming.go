package partial

import (
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
)

// SuggestName names an unknown after the first variable that holds it.
func SuggestName(v Value, name string) {
	if u, ok := v.(*Unknown); ok && u.Variable.Name == "" {
		u.Variable.Name = name
	}
}

// keyBefore is the string in front of part i, if c looks like an entry of an interpreter's environment:
// a key, an item and the rest, or on meta a pair. It is the interpreted program's name for that part.
func keyBefore(c *Compound, i int) string {
	if i == 0 || len(c.Parts) < 3 && !c.IsRound() || !IsOfKind(c.Parts[i-1], value.StrKind) {
		return ""
	}
	const longest = 32
	key := string(c.Parts[i-1].(*Constant).Value.(value.Str))
	if len(key) >= longest || syntax.Plain(key) != key || !syntax.IsName(key) {
		return ""
	}
	return layout.Suggestion(key)
}

// nameAfterKey renames an unknown the first time that it is stored under a key, by itself or as the one field of a constructor.
func nameAfterKey(c *Compound, i int) {
	item := c.Parts[i]
	if wrapper, ok := item.(*Compound); ok && wrapper.Ctor != nil && len(wrapper.Parts) == 1 {
		item = wrapper.Parts[0]
	}
	if u, ok := item.(*Unknown); ok && !u.keyed {
		if key := keyBefore(c, i); key != "" {
			u.Variable.Name, u.keyed = key, true
		}
	}
}

// partName suggests a name for a hole in part i of c.
func partName(c *Compound, i int, nameOfWhole string) string {
	switch key := keyBefore(c, i); {
	case key != "":
		return key
	case c.Lambda != nil:
		return c.Lambda.Scope.Captures[i].Name
	case c.Shell == Shell{} && i == 1: // the argument of a call
		return c.Parts[0].(*Compound).Lambda.Param.Name
	case c.isTagged() && len(c.Parts) == 2, c.Ctor != nil && len(c.Parts) == 1:
		return nameOfWhole
	default:
		return ""
	}
}
