// Package flow follows values through a program, for the two analyses that need
// types: which values need a tag, and which parts can be static.
//
// It looks at a program in two ways at once. Slots between which values flow
// have one type, found by unification, and what is learnt about a type is a Mark.
// Each slot also knows just which kinds of value can reach it, which is finer:
// that an integer flows into a slot of mixed type says nothing about where it came from.
package flow

// Kinds is a set of kinds of value, and Mark a set of facts about a type. Each analysis names its own.
type (
	Kinds uint8
	Mark  uint8
)

// Slot is a place that holds a value: a form's result, or a function's parameter.
type Slot struct {
	// ID numbers the graph's slots from 0.
	ID int
	// Kinds are those that the slot makes and, after Spread, those that reach it.
	Kinds Kinds
	// Into lists the slots that its values flow to.
	Into []*Slot

	// The slots of one type form a tree, whose root holds the rest.
	parent  *Slot
	size    int
	marks   Mark
	parts   []*Slot
	waiting []waiter
}

type waiter struct {
	mark Mark
	then func()
}

// Graph holds the slots of a program. Its zero value is ready.
type Graph struct {
	Slots []*Slot
	// Consequences wait here, since a chain of them may be as long as the program.
	queue []func()
}

// Slot adds a slot with a type of its own.
func (g *Graph) Slot(makes Kinds) *Slot {
	s := &Slot{ID: len(g.Slots), Kinds: makes, size: 1}
	g.Slots = append(g.Slots, s)
	return s
}

// Type is the slot that stands for all those with the type of s.
func (s *Slot) Type() *Slot {
	for s.parent != nil {
		if s.parent.parent != nil {
			s.parent = s.parent.parent
		}
		s = s.parent
	}
	return s
}

// Marks are the facts known about the type of s.
func (s *Slot) Marks() Mark { return s.Type().marks }

// Parts are the slots inside the type of s, such as a function's parameter and result, if it has any.
func (s *Slot) Parts() []*Slot { return s.Type().parts }

// Shape gives the type of s its parts. If it has some already, they hold the same values as these.
func (g *Graph) Shape(s *Slot, parts ...*Slot) {
	root := s.Type()
	if root.parts == nil {
		root.parts = parts
		return
	}
	for i, part := range parts {
		g.Join(root.parts[i], part)
	}
}

// Flow says that the values of one slot go to another.
func (g *Graph) Flow(from, to *Slot) {
	from.Into = append(from.Into, to)
	g.queue = append(g.queue, func() { g.unify(from.Type(), to.Type()) })
}

// Join says that two slots hold the same values.
func (g *Graph) Join(a, b *Slot) {
	b.Into = append(b.Into, a)
	g.Flow(a, b)
}

func (g *Graph) unify(a, b *Slot) {
	if a == b {
		return
	}
	if a.size < b.size {
		a, b = b, a
	}
	g.Mark(a, b.marks)
	g.Mark(b, a.marks)
	b.parent = a
	a.size += b.size
	a.waiting = append(a.waiting, b.waiting...)
	g.Shape(a, b.parts...)
	b.waiting, b.parts = nil, nil
}

// Mark records facts about the type of s.
func (g *Graph) Mark(s *Slot, marks Mark) {
	root := s.Type()
	if root.marks&marks == marks {
		return
	}
	root.marks |= marks
	waiting := root.waiting
	root.waiting = nil
	for _, w := range waiting {
		g.When(root, w.mark, w.then)
	}
}

// When has Settle call then, once, if the type of s has or gets the mark.
func (g *Graph) When(s *Slot, mark Mark, then func()) {
	if root := s.Type(); root.marks&mark != 0 {
		g.queue = append(g.queue, then)
	} else {
		root.waiting = append(root.waiting, waiter{mark, then})
	}
}

// Settle works out the types and marks that follow from all that was said.
func (g *Graph) Settle() {
	for len(g.queue) > 0 {
		next := g.queue[len(g.queue)-1]
		g.queue = g.queue[:len(g.queue)-1]
		next()
	}
}

// Spread carries each slot's kinds to all the slots that it flows to.
func (g *Graph) Spread() {
	for pending := append([]*Slot(nil), g.Slots...); len(pending) > 0; {
		from := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, to := range from.Into {
			if to.Kinds&from.Kinds != from.Kinds {
				to.Kinds |= from.Kinds
				pending = append(pending, to)
			}
		}
	}
}

// Circular lists the types that contain themselves, as that of x in `λx. x x` does.
func (g *Graph) Circular() []*Slot {
	inside := make([][]int, len(g.Slots))
	for _, s := range g.Slots {
		for _, part := range s.parts {
			inside[s.ID] = append(inside[s.ID], part.Type().ID)
		}
	}
	var circular []*Slot
	for _, component := range Components(inside) {
		if component.Cyclic {
			for _, id := range component.Members {
				circular = append(circular, g.Slots[id])
			}
		}
	}
	return circular
}
