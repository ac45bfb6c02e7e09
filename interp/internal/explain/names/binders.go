package names

import "github.com/rung/rung/interp/internal/base/source"

// This file reads the places where names are defined.

func (r *reader) let(keyword string) {
	if r.peek().Text == "rec" && r.next+1 < len(r.tokens) && r.tokens[r.next+1].IsName {
		keyword = "letrec"
		r.take(inDeclaration)
	}
	r.begin(keyword, r.scope.with(nil))
	isPattern := !r.atVariable() || r.next+1 < len(r.tokens) && r.tokens[r.next+1].Text == "::"
	if keyword == "let" && isPattern {
		r.innermost().inner.variables = r.binders()
		r.function(nil)
	} else {
		r.clause()
	}
}

// clause reads `f x y =` of the innermost form, a let or a letrec.
func (r *reader) clause() {
	let := r.innermost()
	if let.kind == "letrec" {
		r.scope = let.inner
	}
	if !r.atVariable() {
		return
	}
	defined := &definition{Token: r.take(inPattern), hasHelp: true}
	r.sites[r.next-1].scope = let.inner
	first := r.next
	parameters := r.binders()
	defined.parameters = r.since(first)
	let.inner.variables = append(let.inner.variables, defined)
	r.function(parameters)
}

// function brings parameters into scope, at the token that follows them.
func (r *reader) function(parameters []*definition) {
	r.scope = r.scope.with(parameters)
	if text := r.peek().Text; text == "=" || text == "." || text == "->" {
		r.take(inExpression)
	}
}

// binders reads patterns, as far as they go.
func (r *reader) binders() (variables []*definition) {
	first := r.next
	for depth := 0; r.peek().OfPattern; {
		switch t := r.peek(); {
		case depth == 0 && (t.Text == "," || openers[t.Text] != ""):
			return variables
		case openers[t.Text] != "":
			depth--
		case t.Text == "(" || t.Text == "[" || t.Text == "⟨":
			depth++
		case t.Text == "[|" || t.Text == ".<" || r.next > first && t.StartsBinding && r.counts["letrec"] > 0:
			return variables
		case r.atVariable() && t.Text != "_":
			variables = append(variables, &definition{Token: t})
			r.take(inPattern)
			r.sites[r.next-1].scope = r.scope.with(variables[len(variables)-1:])
			continue
		}
		r.take(inPattern)
	}
	return variables
}

func (r *reader) atVariable() bool { return r.peek().IsName && !r.isConstructor[r.peek().Text] }

// data reads a declaration, which goes on to another line only around a `|` or an `=`, or inside brackets.
func (r *reader) data() {
	var constructor *definition
	fields := 0 // the index of its first field
	for depth, previous := 0, "data"; r.next < len(r.tokens); previous = r.take(inDeclaration).Text {
		t := r.peek()
		follows := previous == "|" || previous == "="
		switch {
		case t.IsWord && !t.IsName || t.Text == ";":
			return
		case t.Text == "|" || t.Text == "=" || t.Text == "deriving":
			constructor = nil
		case follows && t.IsName:
			constructor, fields = &definition{Token: t, hasHelp: true}, r.next+1
			r.constructors, r.isConstructor[t.Text] = append(r.constructors, constructor), true
			continue
		case t.StartsLine && depth <= 0:
			return
		case t.Text == "(" || t.Text == "[" || t.Text == "⟨":
			depth++
		case openers[t.Text] != "":
			depth--
		}
		if constructor != nil {
			constructor.parameters = r.tokens[fields].To(t.Span)
		}
	}
}

// since is the span of the tokens that were taken from that one on.
func (r *reader) since(first int) source.Span {
	if first == r.next {
		return source.Span{}
	}
	return r.tokens[first].To(r.tokens[r.next-1].Span)
}
