package residual

import (
	"math"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// A literal of more forms than this, or of more bytes than eight times this, is worth a name.
const smallLiteral = 12

// literals finds the large literals that get a definition at the top of the
// program: those that would be written twice, or built anew in each round of a loop.
type literals struct {
	seen  map[value.Value]*literal
	order []*literal // parts before wholes
}

type literal struct {
	*Literal
	size  int // as a tree, up to just past smallLiteral
	sites []site
	parts int // the number of times it is part of another
	name  string
}

func newLiterals() *literals { return &literals{seen: map[value.Value]*literal{}} }

func (ls *literals) use(operand *Literal, at site) {
	operand.live = true
	if l := ls.find(operand); l.large() {
		l.sites = append(l.sites, at)
	}
}

func (ls *literals) find(operand *Literal) *literal {
	if l := ls.seen[operand.Value]; l != nil {
		return l
	}
	stack.Guard()
	l := &literal{Literal: operand, size: 1 + value.Bytes(operand.Value)/8}
	if tuple, ok := operand.Value.(value.Compound); ok {
		for i := range tuple.Len() {
			part := ls.find(&Literal{At: operand.At, Value: tuple.At(i)})
			part.parts++
			l.size = min(l.size+part.size, smallLiteral+1)
		}
	}
	ls.seen[operand.Value] = l
	ls.order = append(ls.order, l)
	return l
}

func (l *literal) large() bool { return l.size > smallLiteral }

func (l *literal) deservesName() bool {
	if !l.large() {
		return false
	}
	if len(l.sites)+l.parts > 1 {
		return true
	}
	_, isBuilt := l.Value.(value.Compound)
	return isBuilt && len(l.sites) == 1 && (l.sites[0].inLoop || l.sites[0].function.recursive)
}

// define names the literals that deserve it, and lists those for the top of the program. A number or a string may go in an arm.
func (ls *literals) define(names *names) []core.Binding {
	var bindings []core.Binding
	for _, l := range ls.order {
		if !l.deservesName() {
			continue
		}
		bound, definitions := ls.write(l.Literal), &bindings
		if _, isBuilt := l.Value.(value.Compound); !isBuilt && l.parts == 0 {
			if arm := armFor(l.sites, 0, math.MaxInt); arm != nil {
				definitions = &arm.block.constants
			}
		}
		l.name = names.definition("known")
		*definitions = append(*definitions, core.Binding{Name: l.name, Bound: bound})
	}
	return bindings
}

func (ls *literals) write(operand *Literal) core.Expr {
	if l := ls.seen[operand.Value]; l.name != "" {
		return &core.Var{At: operand.At, Name: l.name}
	}
	tuple, ok := operand.Value.(value.Compound)
	if !ok {
		return &core.Const{At: operand.At, Value: operand.Value}
	}
	stack.Guard()
	items := make([]core.Expr, tuple.Len())
	for i := range items {
		items[i] = ls.write(&Literal{At: operand.At, Value: tuple.At(i)})
	}
	if ctor := value.MakerOf(tuple); ctor != nil {
		return &core.Construct{At: operand.At, Ctor: ctor, Fields: items}
	}
	return &core.Tuple{At: operand.At, Items: items, Ctor: tuple.Constructor(), Round: value.IsRound(tuple)}
}
