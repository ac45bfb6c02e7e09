package spelling

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"x", "count", "counter", "año", "accumulator"}
	for typed, want := range map[string]string{
		"y": "", "X": "x", "x": "", "cuont": "count", "counte": "count", "countre": "counter", "ano": "año", "acumulater": "accumulator", "total": "",
	} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
