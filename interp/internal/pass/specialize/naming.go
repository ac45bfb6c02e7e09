package specialize

import (
	"strings"

	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// suggestion is a source name as a name for the residual, which should not show those that sugar made up.
func suggestion(name string) string {
	if strings.HasPrefix(name, "_") {
		return ""
	}
	return name
}

// suggestName names an unknown after the first variable that holds it.
func suggestName(v partial, name string) {
	if u, ok := v.(*unknown); ok && u.variable.Name == "" {
		u.variable.Name = name
	}
}

// keyBefore is the string in front of part i, if c looks like an entry of an interpreter's
// environment: a key, an item and the rest. It is the interpreted program's name for that part.
func keyBefore(c *compound, i int) string {
	if i == 0 || len(c.parts) < 3 || !isOfKind(c.parts[i-1], value.StrKind) || c.parts[i-1].about().size > longestName {
		return ""
	}
	key := string(c.parts[i-1].(*constant).value.(value.Str))
	if syntax.Plain(key) != key || !syntax.IsName(key) {
		return ""
	}
	return suggestion(key)
}

// nameAfterKey renames an unknown the first time that it is stored under a key.
func nameAfterKey(c *compound, i int) {
	if u, ok := c.parts[i].(*unknown); ok && !u.keyed {
		if key := keyBefore(c, i); key != "" {
			u.variable.Name, u.keyed = key, true
		}
	}
}

// partName suggests a name for a hole in part i of c.
func partName(c *compound, i int, nameOfWhole string) string {
	switch key := keyBefore(c, i); {
	case key != "":
		return key
	case c.lambda != nil:
		return c.lambda.scope.captured[i].name
	case c.tuple == nil && i == 1: // the argument in the key of a call
		return c.parts[0].(*compound).lambda.param.name
	case c.isTagged() && len(c.parts) == 2:
		return nameOfWhole
	default:
		return ""
	}
}
