//go:build js && wasm

// Package ui builds the page's elements. Text is always added as text, never as HTML.
package ui

import (
	"fmt"
	"strings"
	"syscall/js"

	"honnef.co/go/js/dom/v2"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/host"
)

// Option sets something on an element: an attribute or a listener.
type Option func(Element)

// Language is that of the interface.
var Language = message.English

// Text returns a message of the catalogue as plain text, for attributes and labels.
func Text(id string, args ...any) string { return message.New(id, args...).In(Language) }

// Say returns a message of the catalogue as content for an element, with its code in <code>.
func Say(id string, args ...any) []message.Part { return message.New(id, args...).Parts(Language) }

// Prose is Say for a sentence that the engine has already put into words.
func Prose(sentence string) []message.Part {
	if strings.Count(sentence, "`")%2 != 0 {
		return []message.Part{{Text: sentence}}
	}
	var parts []message.Part
	for i, text := range strings.Split(sentence, "`") {
		parts = append(parts, message.Part{Text: text, Code: i%2 == 1})
	}
	return parts
}

// El makes an element from a selector such as "button#run.primary", and content as Add takes it.
func El(selector string, content ...any) Element {
	head, classes, _ := strings.Cut(selector, ".")
	tag, id, _ := strings.Cut(head, "#")
	element := Wrap(Document().Call("createElement", tag))
	if id != "" {
		element.SetAttribute("id", id)
	}
	if classes != "" {
		element.SetAttribute("class", strings.ReplaceAll(classes, ".", " "))
	}
	Add(element, content...)
	return element
}

// Add adds to an element: strings, messages and their parts, elements and slices of them, and options. It skips nil.
func Add(parent Element, content ...any) {
	for _, item := range content {
		switch item := item.(type) {
		case nil:
		case string:
			parent.Underlying().Call("append", item)
		case message.Message:
			addParts(parent, item.Parts(Language))
		case []message.Part:
			addParts(parent, item)
		case Element:
			parent.Underlying().Call("append", item.Underlying())
		case []Element:
			for _, child := range item {
				Add(parent, child)
			}
		case Option:
			item(parent)
		default:
			panic(fmt.Sprintf("an element cannot hold a %T", item))
		}
	}
}

func addParts(parent Element, parts []message.Part) {
	for _, part := range parts {
		if part.Code {
			Add(parent, El("code", part.Text))
		} else {
			Add(parent, part.Text)
		}
	}
}

// Fill replaces an element's children.
func Fill(parent Element, content ...any) {
	parent.SetTextContent("")
	Add(parent, content...)
}

// Attr sets an attribute.
func Attr(name string, value any) Option {
	return func(element Element) { element.SetAttribute(name, fmt.Sprint(value)) }
}

// Flag sets or removes an attribute that has no value, such as hidden or disabled.
func Flag(name string, on bool) Option {
	return func(element Element) { element.Underlying().Call("toggleAttribute", name, on) }
}

// Label names an element that shows no words, for screen readers and as a tooltip.
func Label(text string) Option {
	return func(element Element) { Add(element, Attr("aria-label", text), Attr("title", text)) }
}

// On listens for an event. Go never frees a listener, so for what is drawn
// thousands of times, put one on a parent that stays.
func On(event string, listen func(Event)) Option {
	return func(element Element) { Listen(element.Underlying(), event, listen) }
}

// Listen is On for what is not an element, such as the window.
func Listen(target js.Value, event string, listen func(Event)) {
	target.Call("addEventListener", event, host.Func(func(args []js.Value) { listen(Event{&dom.BasicEvent{Value: args[0]}}) }))
}
