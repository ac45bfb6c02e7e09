package main

import "github.com/rung/rung/interp"

// printResidual writes a residual program and, as diagnostics, where a budget left work undone.
func (t *terminal) printResidual(file string, response interp.Response) {
	t.printProgram(response)
	if response.Residual == nil {
		return
	}
	for _, note := range response.Residual.Notes {
		t.reportOne(file, "note", interp.Error{Message: note.Text, Place: note.Place})
	}
}
