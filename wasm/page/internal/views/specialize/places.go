// Package specialize is the Specialize view: the code that a staged program
// generates, or what annotating and specialising make of a plain one.
package specialize

import (
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/derived"
)

// reasonAt finds why the source is dynamic at a point. It finds nothing in a static part of a dynamic form.
func reasonAt(staging wire.Staging, at derived.Point) (wire.Reason, bool) {
	if slices.ContainsFunc(staging.Stages, func(s wire.Stretch) bool { return s.Dynamic && at.In(s.Place) }) {
		for _, reason := range slices.Backward(staging.Reasons) {
			if at.In(reason.Place) {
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
