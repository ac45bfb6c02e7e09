package transform

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// names makes the variables that a pass adds, and says how they are to be spelt.
type names struct {
	core.Namer
	taken map[string]bool // by the program's text
	// spellings has the variables that are not written as their core.BaseName.
	spellings  map[string]string
	unused     map[string][]string // for each base, those of base1, base2, … that are not taken, as far as they were needed
	hiddenMade int
}

func newNames(tree *syntax.Program) names {
	return names{taken: tree.Names, spellings: map[string]string{}, unused: map[string][]string{}}
}

func (n *names) spell(name, spelling string) { n.spellings[name] = spelling }

// isBound tells the program's variables from the library's, from quotes, and from those that nothing binds.
func isBound(name string) bool { return core.BaseName(name) != name }

// firstUnused is the first of the spellings that the program does not use, or else the last with a number.
func (n *names) firstUnused(spellings ...string) string {
	for _, spelling := range spellings {
		if !n.taken[spelling] {
			return spelling
		}
	}
	return n.numbered(spellings[len(spellings)-1], 0)
}

// numbered is one of base1, base2, … that the program does not use, counted from 0.
func (n *names) numbered(base string, index int) string {
	unused, number := n.unused[base], 0
	if len(unused) > 0 {
		number, _ = strconv.Atoi(unused[len(unused)-1][len(base):])
	}
	for len(unused) <= index {
		if number++; !n.taken[base+strconv.Itoa(number)] {
			unused = append(unused, base+strconv.Itoa(number))
		}
	}
	n.unused[base] = unused
	return unused[index]
}

// hidden is a parameter that will be written as a pattern. Its spelling is its own, since that is how core finds it.
func (n *names) hidden() string {
	n.hiddenMade++
	return n.Fresh(n.numbered("_p", n.hiddenMade-1))
}

// plainName is a parameter's name without the marks of an expansion: `a` for `_a2`.
func plainName(param string) string {
	base := core.BaseName(param)
	if len(base) > 1 && base[0] == '_' && unicode.IsLower(rune(base[1])) && strings.Trim(base[2:], "0123456789") == "" {
		return base[1:2]
	}
	if base == "_" {
		return "x"
	}
	return base
}

// temporaries numbers the variables that a pass adds within one function or clause: v1, v2, …
type temporaries struct {
	*names
	made map[string][]string // for each base
}

func (t *temporaries) temporary(base string) string {
	if t.made == nil {
		t.made = map[string][]string{}
	}
	name := t.Fresh(t.numbered(base, len(t.made[base])))
	t.made[base] = append(t.made[base], name)
	return name
}

// renumbered builds a function's body, in which the numbers start again. A lone `v1` or `t1` needs none.
func (t *temporaries) renumbered(build func() core.Expr) core.Expr {
	outer := t.made
	t.made = nil
	body := build()
	for _, base := range []string{"v", "t"} {
		if made := t.made[base]; len(made) == 1 && !t.taken[base] {
			t.spell(made[0], base)
		}
	}
	t.made = outer
	return body
}

// branch builds an arm or a branch, which is numbered by itself if no temporary comes before it.
func (t *temporaries) branch(build func() core.Expr) core.Expr {
	if t.made == nil {
		return t.renumbered(build)
	}
	return build()
}

func withFirst(change func(rune) rune, name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return ""
	}
	return string(change(first)) + name[size:]
}
