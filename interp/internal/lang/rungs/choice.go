package rungs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/spelling"
)

// Choice is a rung and the semantics under which it runs.
type Choice struct {
	Rung      Rung
	Semantics Semantics
}

// Choose reads a name as a #lang line, --lang, a row of compare or a lesson has it:
// a rung, or a pair such as dynamic/name, which is the rung full under that scope and strategy, or meta/need.
func Choose(name string) (Choice, bool) {
	if rung, isRung := Find(name); isRung {
		return Choice{rung, rung.Semantics}, true
	}
	for _, choice := range pairs() {
		if choice.Variant() == name {
			return choice, true
		}
	}
	return Choice{}, false
}

func pairs() []Choice { return append(Full.Variants(), Meta.Variants()...) }

// ChoiceNames lists all that Choose reads.
func ChoiceNames() []string {
	names := Names()
	for _, choice := range pairs() {
		names = append(names, choice.Variant())
	}
	return names
}

// Nearest is the choice that an unknown name was likely meant to be, or "". The name may be a pair cut short.
func Nearest(name string) string {
	names := ChoiceNames()
	if near := spelling.Nearest(name, names); near != "" {
		return near
	}
	scope, strategy, _ := strings.Cut(strings.ToLower(name), "/")
	for _, candidate := range names {
		if scope != "" && strings.HasPrefix(candidate, scope) && strings.Contains(candidate, "/"+strategy) {
			return candidate
		}
	}
	return ""
}

// Variants lists the rung under each semantics that it has.
func (r Rung) Variants() []Choice {
	var choices []Choice
	for _, semantics := range AllSemantics {
		if semantics == r.Semantics || r == Full || r == Meta && semantics.Scope == Lexical {
			choices = append(choices, Choice{r, semantics})
		}
	}
	return choices
}

// With is the choice under another scope and strategy. Either may be "", which keeps the choice's own.
func (c Choice) With(scope Scope, strategy Strategy) Choice {
	return Choice{c.Rung, Semantics{cmp.Or(scope, c.Semantics.Scope), cmp.Or(strategy, c.Semantics.Strategy)}}
}

// Exists reports whether the rung has the semantics.
func (c Choice) Exists() bool { return slices.Contains(c.Rung.Variants(), c) }

// Variant is the name that tells the choice from the rung's other variants: lexical/value, where String gives full.
func (c Choice) Variant() string {
	switch c.Rung {
	case Full:
		return c.Semantics.String()
	case Meta:
		return Meta.Name + "/" + string(c.Semantics.Strategy)
	}
	return c.Rung.Name
}

// String is the shortest name that Choose reads as this choice.
func (c Choice) String() string {
	if c.Semantics == c.Rung.Semantics {
		return c.Rung.Name
	}
	return c.Variant()
}
