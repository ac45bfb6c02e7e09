package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
)

const (
	// Full is the default rung, which has a choice of scope and strategy.
	Full = "full"
	// Meta is the rung for writing interpreters, which has a choice of strategy.
	Meta = "meta"
)

// The choices of the pickers, in the order in which they are taught.
var (
	Rungs = []string{
		"arith", "env", "mem", "control", "cont", "dyn", "lex", "name", "need", "lexmem",
		"staged", "twolevel", "letins", Full, Meta,
	}
	Scopes     = []string{"lexical", "dynamic"}
	Strategies = []string{"value", "reference", "name", "need"}
)

// Pairs lists the eight semantics of full.
func Pairs() []string { return withEachStrategy(Scopes...) }

// MetaVariants lists the four semantics of meta.
func MetaVariants() []string { return withEachStrategy(Meta) }

func withEachStrategy(firsts ...string) []string {
	var names []string
	for _, first := range firsts {
		for _, strategy := range Strategies {
			names = append(names, first+"/"+strategy)
		}
	}
	return names
}

// Names lists all that a #lang line may name.
func Names() []string { return slices.Concat(Rungs, Pairs(), MetaVariants()) }

// RungOf is the rung of one of Names.
func RungOf(name string) string {
	rung, _, _ := split(name)
	return rung
}

// split reads one of Names.
func split(name string) (rung, scope, strategy string) {
	first, strategy, _ := strings.Cut(name, "/")
	if slices.Contains(Scopes, first) {
		return Full, first, strategy
	}
	return first, "", strategy
}

// join is the inverse of split. It spells out the defaults.
func join(rung, scope, strategy string) string {
	switch rung {
	case "", Full:
		return cmp.Or(scope, Scopes[0]) + "/" + cmp.Or(strategy, Strategies[0])
	case Meta:
		return Meta + "/" + cmp.Or(strategy, Strategies[0])
	}
	return rung
}

// shortest is the rung alone for a rung's default semantics.
func shortest(name string) string {
	if rung, _, _ := split(name); name == join(rung, "", "") {
		return rung
	}
	return name
}

// Describe words the name of a semantics for a sentence: "`dyn`", or "`full` (dynamic scope, by name)".
func Describe(name string) message.Message {
	rung, scope, strategy := split(name)
	switch {
	case strategy == "":
		return message.New("page.on.rung", rung)
	case scope == "":
		return message.New("page.on.strategy", rung, message.New("page.on."+strategy))
	}
	return message.New("page.on.pair", rung, message.New("page.on."+scope), message.New("page.on."+strategy))
}
