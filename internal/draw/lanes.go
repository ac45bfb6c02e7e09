package draw

import "slices"

// bundle is the arrows that pass through one gutter to one end. They share a
// lane, since whichever of them the eye follows, it arrives at the same place.
type bundle struct {
	end      point
	from, to int
	tracks   []*track
	lane     int
}

// assignLanes moves arrows that would lie on each other in a gutter apart.
// A gutter never widens, which would move boxes: its lanes close up instead.
func assignLanes(arrows []arrow) {
	gutters := map[track][]*bundle{}
	for _, a := range arrows {
		points := a.points()
		for i := range a.tracks {
			if t := &a.tracks[i]; t.inGutter {
				gutters[*t] = joinBundle(gutters[*t], a.end, t, points[i], points[i+1])
			}
		}
	}
	for gutter, bundles := range gutters {
		lanes := packLanes(bundles)
		for _, b := range bundles {
			for _, t := range b.tracks {
				t.at = laneAt(gutter, b.lane, lanes)
			}
		}
	}
}

func joinBundle(bundles []*bundle, end point, t *track, p, q point) []*bundle {
	// The stretch's ends may yet move, as the tracks that meet them get lanes too.
	from, to := min(p.x, q.x)-innerGutter/3, max(p.x, q.x)+innerGutter/3
	if t.upright {
		from, to = min(p.y, q.y)-rowGutter/4, max(p.y, q.y)+rowGutter/4
	}
	i := slices.IndexFunc(bundles, func(b *bundle) bool { return b.end == end })
	if i < 0 {
		return append(bundles, &bundle{end: end, from: from, to: to, tracks: []*track{t}})
	}
	b := bundles[i]
	b.from, b.to, b.tracks = min(b.from, from), max(b.to, to), append(b.tracks, t)
	return bundles
}

// packLanes gives each bundle the first lane that is free all along it, and returns how many are used.
func packLanes(bundles []*bundle) (lanes int) {
	for i, b := range bundles {
		inTheWay := func(other *bundle) bool { return other.lane == b.lane && other.from <= b.to && b.from <= other.to }
		for slices.ContainsFunc(bundles[:i], inTheWay) {
			b.lane++
		}
		lanes = max(lanes, b.lane+1)
	}
	return lanes
}

// laneAt spreads lanes over the part of a gutter that arrowheads and badges leave free.
func laneAt(gutter track, lane, lanes int) int {
	const spacing = 9
	room, middle := 10, gutter.at
	switch {
	case gutter == gutterLeftOf(0):
		room, middle = 10, gutter.at-4
	case gutter == gutterLeftOf(columnCount):
		room, middle = 10, gutter.at+4
	case gutter.upright:
		room, middle = 24, gutter.at
	}
	if lanes == 1 {
		return middle
	}
	spread := min(room, spacing*(lanes-1))
	if !gutter.upright {
		// With the first lane lowest here and leftmost there, a tuple's arrows nest and do not cross.
		spread = -spread
	}
	return middle - spread/2 + spread*lane/(lanes-1)
}
