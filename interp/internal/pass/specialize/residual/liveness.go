package residual

import (
	"github.com/rung/rung/interp/internal/base/stack"
)

// usage is what liveness finds out about a variable.
type usage struct {
	live   bool
	onLive []func()
	uses   int
	home   *Block // the body of the function or loop that defines it
	// travels is set if a use may run many times for one definition.
	travels  bool
	anchored []*Function
}

// reference is what liveness finds out about a function.
type reference struct {
	calls, mentions int
	outputs         []Variable // one for each returned value, live if any caller uses it
	number          int        // among the live functions
	refersTo        []int
	cycle           int // the same for functions that can reach each other
	recursive       bool
	// sites are where it is used, and sunkTo is the arm that defines it, if its anchor does not.
	sites  []site
	sunkTo *nest
}

// liveness finds the statements, parameters, returned values and functions
// that the program needs, starting from its result and its effects.
type liveness struct {
	agenda    []func()
	functions []*Function // the live ones
	literals  *literals
}

// site is where a statement stands.
type site struct {
	function *Function
	home     *Block
	nest     *nest
	inLoop   bool
	// needOuter marks the statement around this one as needed.
	needOuter func()
}

func analyse(main *Function) *liveness {
	l := &liveness{literals: newLiterals()}
	l.use(main, site{function: new(Function)})
	for len(l.agenda) > 0 {
		next := l.agenda[0]
		l.agenda = l.agenda[1:]
		next()
	}
	return l
}

// when arranges for then to run once v is known to be live.
func (l *liveness) when(v *Variable, then func()) {
	if v.live {
		l.agenda = append(l.agenda, then)
	} else {
		v.onLive = append(v.onLive, then)
	}
}

func (l *liveness) mark(v *Variable) {
	v.live = true
	l.agenda, v.onLive = append(l.agenda, v.onLive...), nil
}

func (l *liveness) use(operand Operand, at site) {
	switch operand := operand.(type) {
	case *Variable:
		operand.uses++
		operand.travels = operand.travels || operand.home != at.home
		l.mark(operand)
	case *Function:
		l.refer(operand, at)
		operand.mentions++
		l.mark(&operand.outputs[0])
		for _, param := range operand.Params {
			l.mark(param)
		}
	case *Literal:
		l.literals.use(operand, at)
	}
}

func (l *liveness) refer(f *Function, from site) {
	if f.outputs == nil {
		l.discover(f)
	}
	f.sites = append(f.sites, from)
	from.function.refersTo = append(from.function.refersTo, f.number)
}

func (l *liveness) discover(f *Function) {
	f.outputs, f.number = make([]Variable, f.Returns), len(l.functions)
	l.functions = append(l.functions, f)
	at := site{function: f, home: &f.Body, nest: &nest{block: &f.Body, function: f}, needOuter: func() {}}
	for _, param := range f.Params {
		param.home = at.home
	}
	l.agenda = append(l.agenda, func() {
		l.scan(&f.Body, at)
		for i, result := range f.Body.Results {
			l.when(&f.outputs[i], func() { l.use(result, at) })
		}
	})
}

func (l *liveness) scan(block *Block, at site) {
	stack.Guard()
	for _, s := range block.statements() {
		need := func() { l.need(s, at) }
		for _, result := range s.Results {
			result.home = at.home
			l.when(result, need)
		}
		for _, arm := range s.Arms {
			for _, v := range arm.Binds {
				v.home = at.home
			}
		}
		if s.Action == Assign {
			l.when(s.Target, need)
		} else if s.effects()&^reads != 0 {
			l.agenda = append(l.agenda, need)
		}
		for _, inner := range s.Blocks {
			if inner != nil {
				l.scan(inner, at.inside(s, inner, need))
			}
		}
	}
}

func (at site) inside(s *Statement, block *Block, need func()) site {
	at.needOuter, at.nest = need, &nest{outer: at.nest, block: block, action: s.Action}
	if s.Action == Loop {
		at.home, at.inLoop = block, true
	}
	return at
}

func (l *liveness) need(s *Statement, at site) {
	if s.needed {
		return
	}
	s.needed = true
	l.agenda = append(l.agenda, at.needOuter)
	if s.Action == Call {
		l.needCall(s, at)
		return
	}
	for _, operand := range s.Operands {
		l.use(operand, at)
	}
	switch s.Action {
	case Read:
		l.use(s.Target, at)
	case Branch:
		for _, block := range s.Blocks {
			for i, result := range block.Results {
				l.when(s.Results[i], func() { l.use(result, at.inside(s, block, nil)) })
			}
		}
	case Loop, Delimit:
		for _, result := range s.Blocks[0].Results {
			l.use(result, at.inside(s, s.Blocks[0], nil))
		}
	}
}

func (l *liveness) needCall(s *Statement, at site) {
	l.refer(s.Callee, at)
	s.Callee.calls++
	for i, argument := range s.Operands {
		l.when(s.Callee.Params[i], func() { l.use(argument, at) })
	}
	for i, result := range s.Results {
		l.when(result, func() { l.mark(&s.Callee.outputs[i]) })
	}
}

// neededStatements are those of the block that stay.
func (b *Block) neededStatements() []*Statement {
	var needed []*Statement
	for _, s := range b.statements() {
		if s.needed {
			needed = append(needed, s)
		}
	}
	return needed
}

// keep is the items whose positions are live.
func keep[T any](items []T, live func(i int) bool) []T {
	var kept []T
	for i, item := range items {
		if live(i) {
			kept = append(kept, item)
		}
	}
	return kept
}

func (f *Function) takes(i int) bool { return f.Params[i].live }

func (f *Function) gives(i int) bool { return f.outputs[i].live }

// gives reports whether the statement's expression yields its result number i.
func (s *Statement) gives(i int) bool {
	if s.Action == Call {
		return s.Callee.gives(i)
	}
	return s.Results[i].live
}
