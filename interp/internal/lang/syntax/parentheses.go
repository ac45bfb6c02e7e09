package syntax

// slot is a place in a form that the printer fills with a part.
type slot struct {
	level    level    // the loosest form that may stand there
	next     follower // what comes right after it
	lambda   bool     // a λ may stand there too, as a last argument may
	assigned bool     // it ends the body of a λ right after `:=`, so it can hold no `;`
	chained  bool     // it goes on with a chain that is laid out on lines
}

// follower is a token that the form before it might wrongly take in.
type follower uint8

const (
	closing follower = iota // a bracket, a comma, the end, or a keyword such as `in`
	anArm
	anElse
	aSemicolon
	anOperator
	aLambda
	anAtom
)

// tail is the slot of the part with which a form ends.
func (s slot) tail(level level) slot { return slot{level: level, next: s.next, assigned: s.assigned} }

// needsParentheses reports whether n would be read differently without them. A loop that is not flat ends in `end`.
func needsParentheses(n *Node, s slot, flat bool) bool {
	if n.level() < s.level && (n.Form != Lambda || !s.lambda) {
		return true
	}
	switch n.Form {
	case Sequence:
		return s.assigned
	case Lambda, Let, LetRec:
		return s.next >= aSemicolon
	case Case:
		return s.next >= aSemicolon || s.next == anArm
	case If:
		return s.next >= anOperator || s.next == anElse && len(n.Parts) == 2
	case While, For:
		return s.next >= anOperator && flat
	case Construct:
		// It would take the arguments of the application that it starts.
		return s.level == applicationLevel && len(n.Parts) < len(n.Ctor.Fields)
	case Not, Print, Error, Abort, Reset, Shift, Callcc, Lift:
		bare := n.Last().level() == atomLevel && !n.Last().isRoundTuple()
		return bare && (s.next == anAtom || s.next == anOperator && n.Form.actsOnly())
	case Integer, Boolean, String, Nil, Unit, Name, Tuple, List, Apply, Binding, Assign, Arm,
		Binary, And, Or, Cons, Append, Negate, Project, Bracket, Escape, Run, Quote, Rest:
	}
	return false
}

// argumentSlot is the slot of an argument that next follows.
func argumentSlot(s slot, next follower) slot {
	return slot{level: atomLevel, next: next, lambda: true, assigned: s.assigned && next == s.next}
}

// asFollower is what an argument is to the form before it.
func asFollower(argument *Node, s slot) follower {
	if argument.Form == Lambda && !needsParentheses(argument, s, true) {
		return aLambda
	}
	return anAtom
}
