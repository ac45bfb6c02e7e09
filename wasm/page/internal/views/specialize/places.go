// Package specialize is the Specialize view: the code that a staged program
// generates, or what annotating and specialising make of a plain one.
package specialize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
)

// point is a position between two characters. Its line is 0 for nowhere.
type point struct{ line, column int }

func (p point) compare(q point) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

func startOf(place wire.Place) point { return point{place.Line, place.Column} }

// in counts both ends, so that a cursor on either side of a name is on it.
func (p point) in(place wire.Place) bool {
	return p.compare(startOf(place)) >= 0 && p.compare(point{place.EndLine, place.EndColumn}) <= 0
}

// originAt finds the innermost form of printed code around a point.
func originAt(origins []wire.Origin, at point) (wire.Origin, bool) {
	if pastOrigins(origins, at) {
		return wire.Origin{}, false
	}
	for _, origin := range slices.Backward(origins) {
		if at.in(origin.Code) {
			return origin, true
		}
	}
	return wire.Origin{}, false
}

// pastOrigins reports whether the list was cut short before the point.
func pastOrigins(origins []wire.Origin, at point) bool {
	return len(origins) == wire.MostShownOrigins && at.compare(startOf(origins[len(origins)-1].Code)) > 0
}

// reasonAt finds why the source is dynamic at a point. It finds nothing in a static part of a dynamic form.
func reasonAt(staging wire.Staging, at point) (wire.Reason, bool) {
	if slices.ContainsFunc(staging.Stages, func(s wire.Stretch) bool { return s.Dynamic && at.in(s.Place) }) {
		for _, reason := range slices.Backward(staging.Reasons) {
			if at.in(reason.Place) {
				return reason, true
			}
		}
	}
	return wire.Reason{}, false
}

// reasonFor finds why the form at just this place is dynamic.
func reasonFor(reasons []wire.Reason, form wire.Place) (wire.Reason, bool) {
	if i := slices.IndexFunc(reasons, func(r wire.Reason) bool { return r.Place == form }); i >= 0 {
		return reasons[i], true
	}
	return wire.Reason{}, false
}

// distinct keeps the first of the reasons that read alike, as those for each use of a name do.
func distinct(reasons []wire.Reason) []wire.Reason {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(slices.Clone(reasons), func(r wire.Reason) bool {
		words := [2]string{r.Form, r.Text}
		repeated := seen[words]
		seen[words] = true
		return repeated
	})
}

// dynamicPlaces lists the dynamic stretches.
func dynamicPlaces(stages []wire.Stretch) []wire.Place {
	var places []wire.Place
	for _, stretch := range stages {
		if stretch.Dynamic {
			places = append(places, stretch.Place)
		}
	}
	return places
}

// excerpt is the start of the text at a place, from its first line.
func excerpt(lines []string, place wire.Place) string {
	const width = 48
	if place.Line < 1 || place.Line > len(lines) {
		return ""
	}
	var text strings.Builder
	column := 0
	for _, character := range lines[place.Line-1] {
		switch column++; {
		case place.EndLine == place.Line && column >= place.EndColumn:
			return text.String()
		case column >= place.Column+width:
			return text.String() + "…"
		case column >= place.Column:
			text.WriteRune(character)
		}
	}
	if place.EndLine > place.Line {
		text.WriteString(" …")
	}
	return text.String()
}
