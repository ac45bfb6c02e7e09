package core

import (
	"testing"

	"github.com/rung/rung/interp/internal/lang/value"
)

type function struct{}

func (function) Kind() value.Kind { return value.FunctionKind }

func TestQuote(t *testing.T) {
	pair := func(a, b value.Value) value.Value { return &value.Tuple{Items: []value.Value{a, b}} }
	if e, ok := Quote(At{}, pair(value.Int(-1), pair(value.Str("a"), value.Nil{}))); !ok || Text(e) != `[-1, ["a", nil]]` {
		t.Errorf("got %v, %v", e, ok)
	}
	if _, ok := Quote(At{}, pair(value.Int(1), function{})); ok {
		t.Error("a function was quoted")
	}
}
