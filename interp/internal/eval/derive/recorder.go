// Package derive records an evaluator's calls as a tree, and writes them in the slides' notation.
package derive

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Evaluator is one of the sources' interpreters, with the text that a student reads beside its derivations.
type Evaluator struct {
	// Name is its name in the sources, such as eval07Lex.
	Name string
	// File is the path of its Go file in the repository, and Source that file's text.
	File, Source string
	// Run evaluates a program. The recorder is nil unless a derivation is wanted.
	Run func(program core.Expr, meter *fault.Meter, recorder *Recorder) value.Value
}

// Recorder collects the calls of one run.
type Recorder struct {
	memory  int64
	calls   []*Call
	current *Call
}

// Call is one judgement: ⟦expr⟧ given = result.
type Call struct {
	// Value is what the call passed to its Continuation, if it was given one.
	Value value.Value

	index  int
	parent *Call
	// previous is the parent's premise before this one, and latest its own last premise so far.
	previous, latest *Call

	function string
	expr     core.Expr
	given    []any
	// results has one entry for each time that the call ended, which a continuation can make it do often, or never.
	results []any
}

// BytesPerCall is what a call comes to once it is recorded, put into words and drawn, about.
const BytesPerCall = 1 << 10

// NewRecorder starts a derivation that may take up to memory bytes, or any number if that is 0.
func NewRecorder(memory int64) *Recorder { return &Recorder{memory: memory} }

// Enter records that the named Go function starts on e, as a premise of the call
// in progress. What it is given, and its result, are written as Phrase describes.
func (r *Recorder) Enter(function string, e core.Expr, given ...any) *Call {
	if r.memory > 0 && int64(len(r.calls))*BytesPerCall > r.memory {
		panic(fault.TooMuchMemory(e.Span(), r.memory))
	}
	call := &Call{index: len(r.calls), parent: r.current, function: function, expr: e, given: given}
	if call.parent != nil {
		call.previous, call.parent.latest = call.parent.latest, call
	}
	r.calls, r.current = append(r.calls, call), call
	return call
}

// Leave records a call's result, and makes its caller the call in progress. An
// evaluator that passes continuations leaves a call when its continuation is called.
func (r *Recorder) Leave(call *Call, result any) {
	call.results = append(call.results, result)
	r.current = call.parent
}

// Abort ends every call in progress with the same result.
func (r *Recorder) Abort(result any) {
	for r.current != nil {
		r.Leave(r.current, result)
	}
}
