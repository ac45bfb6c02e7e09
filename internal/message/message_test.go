package message

import (
	"slices"
	"testing"
)

func TestArgumentsAreNeverMarkup(t *testing.T) {
	got := New("run.unbound", "a`b{1}").Parts(English)
	want := []Part{{"a`b{1}", true}, {" is not defined here.", false}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCountsAreGrouped(t *testing.T) {
	for count, want := range map[Count]string{0: "0", 999: "999", 9990: "9,990", -1234567: "-1,234,567"} {
		if got := count.In(English); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	for tag, want := range map[string]Language{"es_AR.UTF-8": Spanish, "ja-JP": Japanese, "C": English, "est": English, "": English} {
		if got := Match(tag); got != want {
			t.Errorf("%q: got %s, want %s", tag, got, want)
		}
	}
}
