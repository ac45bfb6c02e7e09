package value

import (
	"testing"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

func doubled(times int, leaf Value) Value {
	for range times {
		leaf = &Tuple{Items: []Value{leaf, leaf}}
	}
	return leaf
}

func TestEqualCountsEveryComponentOfSharedTuples(t *testing.T) {
	meter := fault.NewMeter(fault.Limits{})
	left := &Tuple{Items: []Value{doubled(40, Int(0)), Int(1)}}
	right := &Tuple{Items: []Value{doubled(40, Int(0)), Int(2)}}
	if got := Apply(meter, source.Span{}, Equal, left, right); got != Bool(false) || meter.Taken() != 1<<41 {
		t.Errorf("got %v in %d steps, want false in %d", got, meter.Taken(), 1<<41)
	}
}

func TestEqualEndsAtTheStepLimit(t *testing.T) {
	meter, huge := fault.NewMeter(fault.Limits{Steps: fault.DefaultSteps}), doubled(100, Nil{})
	raised := fault.Catch(func() { Apply(meter, source.Span{}, Equal, huge, huge) })
	if raised == nil || raised.Kind != fault.Limit || meter.Taken() != fault.DefaultSteps {
		t.Errorf("got %v after %d steps", raised, meter.Taken())
	}
}
