package interp

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/explain/timeline"
	"github.com/rung/rung/interp/internal/explain/written"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

const (
	defaultStates = 1000
	// keptRuns is enough for two semantics side by side.
	keptRuns = 2
	// outputTail is how much of the output so far the page gets with a state.
	outputTail = 4 << 10
	// bytesPerItem is about what a box, a row or a frame takes, in memory and as JSON.
	bytesPerItem = 1 << 10
)

// tracedRun is a run that a Session has been through, with all that answering about it needs.
type tracedRun struct {
	key runKey
	*timeline.Timeline
	reading  reading
	value    *string
	readable string
	warnings []Error
	binders  binders
	// written is nil until it is asked for.
	written timeline.Grain
}

// grainOf is the run at the request's grain.
func (j *job) grainOf(run *tracedRun) timeline.Grain {
	if j.Grain != wire.WrittenGrain && (j.Grain != wire.AutoGrain || !written.HasSugar(j.tree)) {
		return run.Timeline
	}
	if run.written == nil {
		run.written = run.AsWritten(j.tree)
	}
	return run.written
}

// runKey is what makes two requests ask about one run.
type runKey struct {
	source, arguments, from, lang, scope, strategy, ui string
	steps, memory                                      int64
	readable                                           bool
}

func (j *job) trace() {
	checkChoice("format", j.Format, "text", "svg")
	count := int64(cmp.Or(j.Count, defaultStates))
	if j.Format == "svg" {
		if count = 1; j.Count > 1 {
			panic(usage("request.one-picture"))
		}
	}
	limits := j.limits(fault.DefaultSteps)
	if j.StatesOnly && j.showEarlyStates(limits, count) {
		return
	}
	run := j.tracedRun(limits)
	j.showStates(run, j.FromStep, count)
	j.showOutcome(run)
}

// showEarlyStates runs the program little further than the states, if that is short of the limit. It reports whether it has answered.
func (j *job) showEarlyStates(limits fault.Limits, count int64) bool {
	const growth = 8
	// One step past the states shows whether the last of them is the run's last. A number that overflows is negative.
	for enough, most := j.FromStep+count, cmp.Or(limits.Steps, math.MaxInt64/growth); enough > 0 && enough < most; enough *= growth {
		limits.Steps = enough
		run := j.tracedRun(limits)
		j.showStates(run, j.FromStep, count)
		if run.Steps < enough {
			j.showOutcome(run)
			return true
		}
		if states := j.response.States; !states[len(states)-1].Last {
			j.response.shape = 0
			return true
		}
		// A move takes many steps, so there were too few.
		j.response.Warnings, j.reading = nil, reading{}
	}
	return false
}

// seek is trace for the one state at which a move from FromStep lands.
func (j *job) seek() {
	checkChoice("move", cmp.Or(j.Move, "?"), "over", "out", "line", "forward", "back")
	run := j.tracedRun(j.limits(fault.DefaultSteps))
	grain := j.grainOf(run)
	step, found := min(j.FromStep, run.Steps), true
	switch j.Move {
	case "over":
		step = grain.Over(step)
	case "out":
		step = grain.Out(step)
	case "forward":
		for left := max(1, j.Count); left > 0 && step < run.Steps; left-- {
			step = grain.From(step + 1)
		}
	case "back":
		for left := max(1, j.Count); left > 0 && step > 0; left-- {
			step = grain.Before(step)
		}
	default:
		step, found = grain.Within(step, lineSpan(j.file, j.Line))
	}
	j.showStates(run, step, 1)
	if state := &j.response.States[0]; !found {
		state.Parts = message.New("rule.no-step-on-line", j.Line).Parts(j.language)
		state.Sentence = message.Join(state.Parts)
	}
	j.showOutcome(run)
}

// lineSpan is the span of a line by its number. No form starts in that of a line that is not there.
func lineSpan(file *source.File, number int) source.Span {
	for span := file.LineAt(0); number > 0; span = file.LineAt(span.End + 1) {
		if number--; number == 0 {
			return span
		}
		if span.End >= file.Whole().End {
			break
		}
	}
	return source.Span{Start: -1, End: -1}
}

// tracedRun goes through the request's run, unless the session just has.
func (j *job) tracedRun(limits fault.Limits) *tracedRun {
	if j.FromStep < 0 || j.Count < 0 {
		panic(usage("request.negative-step"))
	}
	checkChoice("grain", j.Grain, wire.LectureGrain, wire.WrittenGrain, wire.AutoGrain)
	runs := &j.session.runs
	limits.OnOutput = nil
	key := runKey{j.Source, j.Arguments, j.From, j.Lang, j.Scope, j.Strategy, j.UI, limits.Steps, limits.Memory, j.Readable}
	if i := slices.IndexFunc(*runs, func(run *tracedRun) bool { return run.key == key }); i >= 0 {
		run := (*runs)[i]
		*runs = append(slices.Delete(*runs, i, i+1), run)
		j.reading = run.reading
		j.response.Warnings = slices.Clone(run.warnings)
		return run
	}
	p := j.load()
	needSteps(p)
	*runs = slices.Delete(*runs, 0, max(0, len(*runs)+1-keptRuns))
	line := timeline.New(p.expr, p.machineOptions(limits), func(v value.Value) { j.showValue(p.expr.Span(), v) })
	if line.Error != nil && line.Error.IsStop() {
		panic(line.Error)
	}
	j.warn(line.Warnings)
	run := &tracedRun{
		key: key, Timeline: line, reading: j.reading, value: j.response.Value, readable: j.response.Readable,
		warnings: slices.Clone(j.response.Warnings), binders: bindersOf(j.tree),
	}
	*runs = append(*runs, run)
	return run
}

// generatesCode is true for the paper's three rungs, for which the machine cannot stand in.
func generatesCode(rung rungs.Rung) bool { return rung.TwoLevel() || rung.Name == "staged" }

func needSteps(p *program) {
	if generatesCode(p.rung) {
		panic(fault.New(fault.Rung, source.Span{}, "request.no-steps", p.rung.Name).WithHint("request.no-steps.instead"))
	}
}

// showStates answers with states from a step on. A step past the end stands for the last.
func (j *job) showStates(run *tracedRun, from, count int64) {
	r := &j.response
	r.Value, r.Readable, r.Output, r.Steps, r.States = nil, "", run.Output, run.Steps, nil
	limits, grain := j.limits(0), j.grainOf(run)
	room := limits.Memory
	for step := min(from, run.Steps); step <= run.Steps && int64(len(r.States)) < count; step++ {
		step = grain.From(step)
		state := grain.State(step, j.place, j.language)
		if state.Memory = showsMemory(j.loaded.rung); state.Grain == "" {
			state.Binder = run.binders.narrow(state, j.place)
		}
		if room -= int64(itemsOf(state)) * bytesPerItem; room < 0 {
			panic(fault.New(fault.Limit, source.Span{}, "request.too-many-states", message.Count(limits.Memory/fault.MiB)).
				WithHint("request.too-many-states.fewer"))
		}
		r.States = append(r.States, state)
		if len(r.States)%defaultStates == 0 {
			limits.Poll(source.Span{}, step)
		}
	}
	j.drawStates(r.States, run.Output)
}

func itemsOf(state wire.State) int {
	items := 1 + len(state.Boxes) + len(state.Frames)
	for _, box := range state.Boxes {
		items += len(box.Rows)
	}
	return items
}

// showOutcome adds to the states how the whole run ended.
func (j *job) showOutcome(run *tracedRun) {
	r := &j.response
	r.Value, r.Readable = run.value, run.readable
	if j.Detail {
		// The page asks at every step, so it is spared what may be megabytes long.
		r.Output = tail(r.Output[:r.States[len(r.States)-1].OutputBytes], outputTail)
		if r.Readable = value.Clip(r.Readable, outputTail); r.Value != nil {
			r.Value = new(value.Clip(*r.Value, outputTail))
		}
	}
	if run.Error != nil {
		panic(run.Error)
	}
}

// showsMemory is false for the rungs whose environments hold values or thunks themselves.
func showsMemory(rung rungs.Rung) bool {
	return !slices.Contains([]string{"arith", "env", "dyn", "lex", "name"}, rung.Name)
}

func (j *job) drawStates(states []wire.State, output string) {
	switch j.Format {
	case "svg":
		j.response.Drawing = draw.StateSVG(states[0], tail(output[:states[0].OutputBytes], outputTail), j.language)
	case "text":
		texts := make([]string, len(states))
		for i, state := range states {
			texts[i] = draw.StateText(state, j.language)
		}
		j.response.Drawing = strings.Join(texts, "\n")
	}
}

func tail(text string, bytes int) string {
	start := max(0, len(text)-bytes)
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return text[start:]
}
