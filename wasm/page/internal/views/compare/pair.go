//go:build js && wasm

package compare

import (
	"slices"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// suggestedPair is the program's own semantics and the first that disagrees with it.
func (v *view) suggestedPair() []string {
	ran := slices.DeleteFunc(slices.Clone(v.rows), func(row interp.Result) bool { return row.Steps == 0 || row.Group == "" })
	if len(ran) < 2 {
		return nil
	}
	own := v.app.Program().Semantics()
	first := ran[max(slices.IndexFunc(ran, func(row interp.Result) bool { return row.Semantics == own }), 0)]
	for _, row := range ran {
		if row.Group != first.Group {
			return []string{first.Semantics, row.Semantics}
		}
	}
	return nil
}

// tick keeps the two cells that were ticked last.
func (v *view) tick(semantics string, on bool) {
	v.pair = slices.DeleteFunc(v.pair, func(ticked string) bool { return ticked == semantics })
	if on {
		v.pair = append(v.pair[max(len(v.pair)-1, 0):], semantics)
	}
	v.showPair()
}

func (v *view) showPair() {
	for i, box := range v.grid.QuerySelectorAll("input") {
		box.Underlying().Set("checked", slices.Contains(v.pair, v.rows[i].Semantics))
	}
	ui.Add(v.sideBySide, ui.Flag("disabled", len(v.pair) != 2))
}
