package residual

import "github.com/rung/rung/interp/internal/base/stack"

// integerParameters finds the parameters that are only ever given integers. Arithmetic
// on those cannot fail, so a counter or an accumulator that nothing looks at is dead code.
type integerParameters struct {
	seen map[*Function]bool
	// passedTo has the parameters to which each variable is passed.
	passedTo map[*Variable][]*Variable
	// others may be given something else.
	others []*Variable
}

func inferIntegers(main *Function) {
	p := integerParameters{seen: map[*Function]bool{}, passedTo: map[*Variable][]*Variable{}}
	p.function(main)
	for v, params := range p.passedTo {
		if v.Type != Integer {
			p.others = append(p.others, params...)
		}
	}
	for ; len(p.others) > 0; p.others = p.others[1:] {
		if v := p.others[0]; v.Type == Integer {
			v.Type, p.others = Any, append(p.others, p.passedTo[v]...)
		}
	}
}

func (p *integerParameters) function(f *Function) {
	if !p.seen[f] {
		p.seen[f] = true
		for _, param := range f.Params {
			param.Type = Integer
		}
		p.block(&f.Body)
	}
}

func (p *integerParameters) block(b *Block) {
	stack.Guard()
	p.operands(b.Results)
	for s := b.Last; s != b.Before; s = s.Previous {
		p.operands(s.Operands)
		for _, inner := range s.Blocks {
			if inner != nil {
				p.block(inner)
			}
		}
		if s.Action == Call {
			p.call(s)
		}
	}
}

// operands takes note of the functions that escape, and so may be given anything.
func (p *integerParameters) operands(operands []Operand) {
	for _, operand := range operands {
		if f, ok := operand.(*Function); ok {
			p.function(f)
			p.others = append(p.others, f.Params...)
		}
	}
}

func (p *integerParameters) call(s *Statement) {
	p.function(s.Callee)
	for i, argument := range s.Operands {
		if v, ok := argument.(*Variable); ok {
			p.passedTo[v] = append(p.passedTo[v], s.Callee.Params[i])
		} else if TypeOf(argument) != Integer {
			p.others = append(p.others, s.Callee.Params[i])
		}
	}
}
