package run

import (
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
)

func TestTheSummaryShowsOnlyWhatTheRungHas(t *testing.T) {
	for _, rung := range program.Rungs {
		if len(formsOf(rung)) < 2 {
			t.Errorf("%s has no summary", rung)
		}
		for _, f := range formsOf(rung) {
			text := strings.ReplaceAll(f.example, "…", "0")
			switch {
			case f.purpose == "comment", f.purpose == "data":
				text += "\n0"
			case strings.Contains(text, "Leaf"):
				text = "data T = Leaf | Bin l r\n" + text
			}
			if failure := interp.Do(t.Context(), interp.Request{Command: "diagnose", Lang: rung, Source: text}).Error; failure != nil {
				t.Errorf("%s on %s: %v", f.example, rung, failure)
			}
			if !message.Has("page.form." + f.purpose) {
				t.Errorf("%s has no title", f.example)
			}
		}
	}
}
