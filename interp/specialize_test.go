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

func TestSpecializeNamesTheValueThatStaysAndWhere(t *testing.T) {
	const program = "#lang meta\nletrec grow n tree = if n == 0 then tree else grow (n - 1) (ExprAdd tree tree) in\nλn. grow n [| x * 2 |]"
	notes := interp.Do(t.Context(), specializeRequest(program)).Residual.Notes
	if len(notes) != 1 || notes[0].Line != 2 || !strings.Contains(notes[0].Text, "`[| x * 2 |]`") || !strings.Contains(notes[0].Text, "`tree`") {
		t.Errorf("got %+v", notes)
	}
}

func TestSpecializeListsEachFunctionWithItsKnownArguments(t *testing.T) {
	request := specializeRequest(`#lang meta
letrec ack 0 n = n + 1
  ack m n = if n == 0 then ack (m - 1) 1 else ack (m - 1) (ack m (n - 1))
in ack 2`)
	request.Detail = true
	response := interp.Do(t.Context(), request)
	var got []string
	for _, f := range response.Residual.Functions {
		if got = append(got, f.Text); f.Line != 2 || !strings.Contains(*response.Program, "letrec "+f.Name+" n =") {
			t.Errorf("%+v is not a function of\n%s", f, *response.Program)
		}
	}
	if want := []string{"`ack` is `ack` for `m = 1`.", "`ack_2` is `ack` for `m = 2`."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALargerBudgetUnfoldsMore(t *testing.T) {
	request := specializeRequest("letrec find i x = if i == 150 then nil else if x == i then i else find (i + 1) x in find 0")
	for budget, unfolded := range map[int]bool{0: false, 1: false, 2: true} {
		request.Budget = budget
		response := interp.Do(t.Context(), request)
		if strings.Contains(*response.Program, "letrec") == unfolded || (len(response.Residual.Notes) == 0) != unfolded {
			t.Errorf("with a budget of %d: %.200s, and %+v", budget, *response.Program, response.Residual.Notes)
		}
	}
	for _, request.Budget = range []int{-1, 101} {
		if e := interp.Do(t.Context(), request).Error; e == nil || e.Kind != "usage" {
			t.Errorf("with a budget of %d: got %+v", request.Budget, e)
		}
	}
}
