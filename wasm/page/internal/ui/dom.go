//go:build js && wasm

package ui

import (
	"syscall/js"

	"honnef.co/go/js/dom/v2"
)

// Element is the part of dom.HTMLElement that the page uses. The methods of dom
// that return an element or an event pick among a hundred types, and calling
// one links them all into the download; those here return the basic type.
type Element interface {
	Underlying() js.Value
	GetAttribute(name string) string
	HasAttribute(name string) bool
	SetAttribute(name, value string)
	RemoveAttribute(name string)
	Class() *dom.TokenList
	Style() *dom.CSSStyleDeclaration
	TextContent() string
	SetTextContent(text string)
	SetInnerHTML(markup string)
	OuterHTML() string
	Focus()
	Click()
	Remove()
	// QuerySelector and Closest return nil if nothing matches.
	QuerySelector(selector string) Element
	Closest(selector string) Element
	QuerySelectorAll(selector string) []Element
}

type element struct{ *dom.BasicHTMLElement }

// Wrap makes an Element of JavaScript's, and nil of null.
func Wrap(value js.Value) Element {
	if !value.Truthy() {
		return nil
	}
	return element{&dom.BasicHTMLElement{BasicElement: &dom.BasicElement{BasicNode: &dom.BasicNode{Value: value}}}}
}

func (e element) QuerySelector(selector string) Element {
	return Wrap(e.Call("querySelector", selector))
}

func (e element) Closest(selector string) Element { return Wrap(e.Call("closest", selector)) }

func (e element) QuerySelectorAll(selector string) []Element {
	found := e.Call("querySelectorAll", selector)
	elements := make([]Element, found.Length())
	for i := range elements {
		elements[i] = Wrap(found.Index(i))
	}
	return elements
}

// Event is any event. Get reads the fields of its own kind.
type Event struct{ *dom.BasicEvent }

// Target is the element on which the event happened.
func (e Event) Target() Element { return Wrap(e.Get("target")) }

// Key is the key of a keyboard event, such as "ArrowLeft".
func (e Event) Key() string { return e.Get("key").String() }

// Document is the page's document.
func Document() js.Value { return js.Global().Get("document") }

// ByID returns nil if there is no such element.
func ByID(id string) Element { return Wrap(Document().Call("getElementById", id)) }

// HasFocus reports whether the focus is on the element or inside it.
func HasFocus(e Element) bool {
	return e.Underlying().Call("contains", Document().Get("activeElement")).Bool()
}
