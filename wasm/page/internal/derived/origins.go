// Package derived has the parts of a view that shows programs made from the user's:
// listings whose forms lead back to the source, and a trial that runs two programs side by side.
package derived

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
)

// Point is a position between two characters. Its line is 0 for nowhere.
type Point struct{ Line, Column int }

func (p Point) compare(q Point) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

func startOf(place wire.Place) Point { return Point{place.Line, place.Column} }

func endOf(place wire.Place) Point { return Point{place.EndLine, place.EndColumn} }

// In counts both ends, so that a cursor on either side of a name is on it.
func (p Point) In(place wire.Place) bool {
	return p.compare(startOf(place)) >= 0 && p.compare(endOf(place)) <= 0
}

// OriginAt finds the innermost form of printed code around a point.
func OriginAt(origins []wire.Origin, at Point) (wire.Origin, bool) { return around(origins, at, at) }

// SourceOf is where the innermost form around a place in printed code came from, or the zero place.
func SourceOf(origins []wire.Origin, code wire.Place) wire.Place {
	origin, _ := around(origins, startOf(code), endOf(code))
	return origin.Source
}

func around(origins []wire.Origin, start, end Point) (wire.Origin, bool) {
	if pastOrigins(origins, start) {
		return wire.Origin{}, false
	}
	for _, origin := range slices.Backward(origins) {
		if start.In(origin.Code) && end.In(origin.Code) {
			return origin, true
		}
	}
	return wire.Origin{}, false
}

// pastOrigins reports whether the list was cut short before the point.
func pastOrigins(origins []wire.Origin, at Point) bool {
	return len(origins) == wire.MostShownOrigins && at.compare(startOf(origins[len(origins)-1].Code)) > 0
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
