package interp_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

func specializeRequest(source string) interp.Request {
	return interp.Request{Command: "specialize", Source: source}
}

func TestSpecializeRefusesWhatItCannotTake(t *testing.T) {
	for _, c := range []struct {
		request      interp.Request
		kind         string
		line, column int
	}{
		{specializeRequest("1 + .!.<2>."), "rung", 1, 5},
		{specializeRequest("#lang dyn\nλx. x"), "rung", 1, 7},
		{interp.Request{Command: "specialize", Source: "λx. x", Strategy: "need"}, "rung", 1, 1},
		{specializeRequest("#lang arith\nλx. x"), "rung", 2, 1},
		{specializeRequest("λx."), "syntax", 1, 4},
	} {
		response := interp.Do(t.Context(), c.request)
		if e := response.Error; response.Program != nil || e == nil || e.Kind != c.kind || e.Line != c.line || e.Column != c.column {
			t.Errorf("%q: got %+v, want a %s error at %d:%d", c.request.Source, e, c.kind, c.line, c.column)
		}
	}
}

func TestSpecializeNeitherPrintsNorFails(t *testing.T) {
	request := specializeRequest("print (1 + 1); 1 / 0; print 3")
	request.OnOutput = func(text string) { t.Errorf("it printed %q", text) }
	if response := interp.Do(t.Context(), request); response.Error != nil || *response.Program != "print 2; 1 / 0" {
		t.Errorf("got %q and %v", *response.Program, response.Error)
	}
}

func TestSpecializeSaysWhereItLeftWork(t *testing.T) {
	request := specializeRequest("λx.\n  while true do print x")
	request.UI = "es"
	notes := interp.Do(t.Context(), request).Residual.Notes
	if len(notes) != 1 || notes[0].Place != (wire.Place{Line: 2, Column: 3, EndLine: 2, EndColumn: 24}) || !strings.Contains(notes[0].Text, "bucle") {
		t.Errorf("got %+v", notes)
	}
}

func TestSpecializeLinksTheResidualToTheSource(t *testing.T) {
	request := specializeRequest("let twice y = y * 2 in\nλx. twice x")
	request.Detail = true
	response := interp.Do(t.Context(), request)
	product := wire.Origin{
		Code:   wire.Place{Line: 1, Column: 5, EndLine: 1, EndColumn: 10},
		Source: wire.Place{Line: 1, Column: 15, EndLine: 1, EndColumn: 20},
	}
	if *response.Program != "λx. x * 2" || !slices.Contains(response.Residual.Origins, product) {
		t.Errorf("got %q and %+v", *response.Program, response.Residual.Origins)
	}
}

func TestSpecializeCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if response := interp.Do(ctx, specializeRequest("letrec f n = f (n + 1) in f 0")); response.Error == nil || response.Error.Kind != "limit" {
		t.Errorf("got %+v", response.Error)
	}
}

func TestAResidualTooDeepToReadBackGivesWayToTheProgram(t *testing.T) {
	const program = "letrec list n l = if n == 0 then l else list (n - 1) [[[[[[l]]]]]] in list 17000 nil"
	response := interp.Do(t.Context(), specializeRequest(program))
	if *response.Program != program || len(response.Residual.Notes) != 1 {
		t.Errorf("got %.100q and %+v", *response.Program, response.Residual.Notes)
	}
}
