package syntax

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/library/types"
)

// This file holds what the parser knows of the rung meta, the only one that reads a text differently.

// MetaRung is that rung's name.
const MetaRung = "meta"

// NamesMeta reports whether a #lang line or an option names it, with a strategy or without.
func NamesMeta(lang string) bool { return lang == MetaRung || strings.HasPrefix(lang, MetaRung+"/") }

var library = sync.OnceValue(func() *Program {
	file := source.Decode(types.Text)
	p := newParser(&Program{File: file}, file.Whole())
	p.declarations("")
	return p.Program
})

// LibraryConstructor is the library's constructor of that name, or nil. Its span is in the library's own text.
func LibraryConstructor(name string) *Constructor {
	if !IsCapitalised(name) {
		return nil
	}
	return library().Constructors[name]
}

// IsLibraryType reports whether the library has a data declaration of that name.
func IsLibraryType(name string) bool {
	return slices.ContainsFunc(library().Types, func(t *Type) bool { return t.Head[0] == name })
}

// Constructor is what a name stands for in the program, or nil. On meta, the program's own hide the library's.
func (p *Program) Constructor(name string) *Constructor {
	if own := p.Constructors[name]; own != nil || !p.Meta {
		return own
	}
	return LibraryConstructor(name)
}

// ConstructorNames lists all that Constructor knows, the program's own first.
func (p *Program) ConstructorNames() []string {
	names := slices.Sorted(maps.Keys(p.Constructors))
	if p.Meta {
		names = append(names, slices.Sorted(maps.Keys(library().Constructors))...)
	}
	return names
}

// onMeta reports whether the text here has the forms of meta. That inside a quote is a program of full.
func (p *parser) onMeta() bool { return p.Meta && !p.inQuote }

// constructorHere is Constructor, but for a quote, which sees no outer name.
func (p *parser) constructorHere(name string) *Constructor {
	if p.inQuote {
		return nil
	}
	return p.Constructor(name)
}

// needMeta raises the error for a form of meta anywhere else.
func (p *parser) needMeta(at source.Span, form message.Message) {
	p.needNoQuote(at, form)
	if !p.Meta {
		panic(fault.New(fault.Rung, at, "rung.only-meta", form))
	}
}

func (p *parser) needNoQuote(at source.Span, form message.Message) {
	if p.inQuote {
		panic(syntaxError(at, "syntax.in-quote", form).WithHint("syntax.in-quote.hint"))
	}
}

// quotation parses `[| e |]`.
func (p *parser) quotation() *Node {
	opener, outer := p.take(), p.context
	p.needMeta(opener.Span, message.New("rung.form.quote"))
	p.context, p.inQuote = context{}, true
	inside := p.expression()
	p.context, p.inQuote = outer, false
	p.expect(tCloseQuote, opener)
	Walk(inside, func(n *Node) bool {
		if n.IsStaging() {
			panic(syntaxError(n.Span, "syntax.in-quote", code(n.Sign())).WithHint("syntax.in-quote.hint"))
		}
		return true
	})
	return p.node(Quote, opener, inside)
}

// IsStaging reports whether n builds or runs code.
func (n *Node) IsStaging() bool {
	return n.Form == Bracket || n.Form == Escape || n.Form == Lift || n.Form == Run
}
