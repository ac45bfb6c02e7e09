package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
)

func (s *slots) apply(n *node, t target) {
	if chain := saturatedCall(n); chain != nil {
		s.callKnown(chain, t)
		return
	}
	base := s.top
	function := s.child(n, 0, nil)
	argument := s.child(n, 1, []code.Operand{function})
	s.callUnknown(t, s.step(code.RuleCall, n, base), function, argument)
}

// saturatedCall lists the applications, innermost first, if n gives a known function all its arguments.
func saturatedCall(n *node) []*node {
	var chain []*node
	for ; len(chain) <= maxArity && core.Is[*core.App](n.form); n = n.children[0] {
		chain = append(chain, n)
	}
	if v := n.variable; !core.Is[*core.Var](n.form) || v == nil || v.function == nil || len(v.function.params) != len(chain) {
		return nil
	}
	slices.Reverse(chain)
	return chain
}

// callKnown passes all the arguments at once. It counts the steps of the calls
// in between, which could do nothing but return the next λ.
func (s *slots) callKnown(chain []*node, t target) {
	base, name, last := s.top, chain[0].children[0], len(chain)-1
	f := name.variable.function
	s.step(code.RuleLookup, name, base)
	leaves := make([]func(), len(chain))
	for i := last; i > 0; i-- {
		leaves[i] = s.enterHole(chain[i], 0, nil)
	}
	var frame []code.Operand
	var at *code.Site
	for i, application := range chain {
		if i > 0 {
			made := f.lambdas[i]
			if name.variable.inLibrary() { // A step of the library has its place at the call.
				made = chain[i-1]
			}
			s.step(code.RuleFunction, made, base)
			leaves[i]()
		}
		leave := s.enterHole(application, 1, nil)
		frame = append(frame, s.operand(application.children[1], chain[last].assigns))
		leave()
		at = s.step(code.RuleCall, application, base)
	}
	if len(f.captures) > 0 {
		frame = append(frame, s.fetch(name.variable))
	}

	start := base + 1
	if t == toCaller {
		start = 0
	}
	early := max(0, len(frame)-3)
	s.top = max(s.top, start+int32(len(frame)))
	s.placeEarly(frame, early, start)
	passed := int32(len(frame) - early)
	frame = append(frame[early:], code.Operand{}, code.Operand{})
	s.call(t, at, base, code.Instruction{
		Op: code.OpCall, Other: f.entry, Field: start + int32(early), Words: passed, X: frame[0], Y: frame[1], Z: frame[2],
	})
}

// placeEarly moves the first words of a frame to the slots from start, and
// first saves any later word that is in the way. The call itself writes the last three.
func (s *slots) placeEarly(frame []code.Operand, count int, start int32) {
	for i := range count {
		place := code.InSlot(start + int32(i))
		if later := frame[i+1:]; frame[i] != place && slices.Contains(later, place) {
			saved := s.temporary(func(t target) { s.deliver(t, place) })
			for j := range later {
				if later[j] == place {
					later[j] = saved
				}
			}
		}
		s.deliver(target(place.Slot), frame[i])
	}
}
