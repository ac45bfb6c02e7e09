package syntax

import "github.com/rung/rung/interp/internal/base/source"

// ParseArguments makes the program `(program) ARGUMENTS`, where the arguments are a span of its file.
// Among them a sign belongs to the argument that it touches: `-2` and `1 -2` subtract nothing.
func ParseArguments(program *Program, arguments source.Span) {
	p, applied := newParser(program, arguments), program.Body
	for p.atArgument() || p.atSign() {
		var argument *Node
		if first := p.peek(); p.accept(tMinus) {
			argument = negate(p.node(Negate, first, p.atom()))
		} else {
			argument = p.argument()
		}
		applied = &Node{Form: Apply, Span: source.Span{Start: arguments.Start, End: p.previous().End}, Parts: []*Node{applied, argument}}
	}
	// Operators may follow. The call becomes the first token, as if it were written there in parentheses.
	p = newParser(program, source.Span{Start: max(arguments.Start, p.peek().Start), End: arguments.End})
	p.tokens = append([]token{{Span: source.Span{Start: arguments.Start, End: arguments.Start}, kind: tInteger}}, p.tokens...)
	p.applied = applied
	program.Body = p.expression()
	p.finish()
}

func (p *parser) atSign() bool {
	minus := p.peek()
	return minus.kind == tMinus && (p.next == 0 || p.previous().End < minus.Start && minus.End == p.ahead(1).Start)
}
