//go:build js && wasm

package ui

// Scroller makes a box that the keyboard can scroll.
func Scroller(selector, label string) Element {
	return El(selector, Attr("tabindex", 0), Attr("aria-label", label))
}

// ScrollTo brings a stretch of a box into sight. Unlike scrollIntoView, it never moves the page.
func ScrollTo(box, first, last Element) {
	pixels := func(element Element, property string) float64 { return element.Underlying().Get(property).Float() }
	toSeeLast := pixels(last, "offsetTop") + pixels(last, "offsetHeight") - pixels(box, "clientHeight")
	box.Underlying().Set("scrollTop", min(max(pixels(box, "scrollTop"), toSeeLast), pixels(first, "offsetTop")))
}
