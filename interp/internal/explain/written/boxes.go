package written

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
)

// A state costs the same whatever the machine holds, because all of these are bounded.
const (
	mostBoxes = 12
	mostCalls = 7
	mostRows  = 48
	// framesCaptured is how many of a continuation's frames are its rows.
	framesCaptured = 4
	// The widths are generous, since a picture cuts a text only where it has no room.
	rowWidth   = 600
	formWidth  = 120
	titleWidth = 120

	programID = -1
)

// picture gathers the boxes of one state: first the calls, and then what can be reached from the nearest.
type picture struct {
	*Run
	place   func(source.Span) wire.Place
	boxes   []*box
	program *box
	// home has the box of each environment, cell and continuation that has one.
	home map[code.Word]*box
	// pending lists the boxes whose rows are not all written.
	pending        []*box
	changed, found map[code.Word]bool
}

type box struct {
	wire.Box
	// envs are the box's names, the outermost first, and rows those that have been written.
	envs []code.Word
	rows map[code.Word]wire.Row
	// object is the cell or the continuation that the box stands for.
	object code.Word
	// outer is the environment around the box's names, and form the function or thunk that may use it.
	outer  code.Word
	form   core.Expr
	linked bool
}

func (p *picture) add(kind wire.BoxKind, id int64, at core.Expr) *box {
	b := &box{Box: wire.Box{Kind: kind, ID: id}, rows: map[code.Word]wire.Row{}, outer: code.Void}
	if at != nil && !at.Span().InLibrary() {
		b.Place = p.place(at.Span())
	}
	p.boxes = append(p.boxes, b)
	return b
}

func (r *Run) hasRow(env code.Word) bool {
	name := core.BaseName(r.Maker(env).Variable.Name)
	return name != "_" && !r.madeUp(name)
}

// isGlobal reports whether env is one of the program's own names. One that no form of the program binds is its copy of the library's.
func (p *picture) isGlobal(env code.Word) bool {
	binder := p.binder(env)
	return p.origin(binder).global && !p.isParameter(env) || p.origins[binder] == nil && binder.Span() == p.tree.Body.Span
}

// placeGlobals adds env, and the names before it, to the program's box.
func (p *picture) placeGlobals(env code.Word) *box {
	if p.program == nil {
		p.program = p.add(wire.ProgramBox, programID, nil)
	}
	for passed := 0; env != code.Void && p.home[env] == nil && passed < longestWalk; passed++ {
		p.home[env], p.program.envs = p.program, append(p.program.envs, env)
		env = p.parent(env)
	}
	slices.SortFunc(p.program.envs, func(a, b code.Word) int { return cmp.Compare(p.Serial(a), p.Serial(b)) })
	return p.program
}

// own lists the names from env back to the start of their call, as far as they have no box
// yet. In a thunk, only those that it bound count. outer is the environment before them.
func (p *picture) own(env code.Word, thunk core.Expr) (envs []code.Word, outer code.Word) {
	for env != code.Void && p.home[env] == nil && !p.isGlobal(env) && len(envs) < longestWalk {
		if thunk != nil && p.thunkOf(p.Maker(env)) != thunk {
			break
		}
		first := p.startsCall(env)
		if envs, env = append(envs, env), p.parent(env); first {
			break
		}
	}
	slices.Reverse(envs)
	return envs, env
}

// fill gives a box its names, and with them its identity.
func (p *picture) fill(b *box, envs []code.Word, outer code.Word) {
	b.envs, b.outer = envs, outer
	if len(envs) > 0 {
		b.ID, b.Name = p.Serial(envs[0]), "E"+strconv.FormatInt(p.EnvironmentNumber(envs[0]), 10)
		if p.isParameter(envs[0]) {
			b.form = p.binder(envs[0])
		}
	}
	for _, env := range envs {
		p.home[env] = b
	}
}

// scope is the box of an environment, which is made if there is room or if the move is about it. It may be nil.
func (p *picture) scope(env code.Word, needed bool) *box {
	switch {
	case env == code.Void || p.binder(env).Span().InLibrary():
		return nil
	case p.home[env] != nil:
		return p.home[env]
	case p.isGlobal(env):
		return p.later(p.placeGlobals(env))
	}
	envs, outer := p.own(env, nil)
	if before := p.home[outer]; before != nil && before.Kind == wire.ScopeBox && before.envs[len(before.envs)-1] == outer && !p.startsCall(envs[0]) {
		p.fill(before, append(before.envs, envs...), before.outer)
		return p.later(before)
	}
	if !needed && !p.hasRoom() {
		return nil
	}
	b := p.add(wire.ScopeBox, 0, p.binder(envs[0]))
	p.fill(b, envs, outer)
	b.Label = p.callText(env, false, titleWidth)
	return p.later(b)
}

// hasRoom keeps a place for the program's box.
func (p *picture) hasRoom() bool {
	return len(p.boxes) < mostBoxes-1 || len(p.boxes) < mostBoxes && p.program != nil
}

func (p *picture) later(b *box) *box {
	p.pending = append(p.pending, b)
	return b
}

// target is the box that a value leads to, or nil.
func (p *picture) target(object code.Word, needed bool) *box {
	kind := p.KindOf(object)
	if kind == code.KindClosure || kind == code.KindThunk {
		if form := p.Maker(object).Form; !form.Span().InLibrary() {
			return p.scope(p.remembered(p.Field(object, 1), form), needed)
		}
		return nil
	}
	if p.home[object] == nil && (needed || p.hasRoom()) {
		b := p.later(p.add(wire.CellBox, p.Serial(object), nil))
		b.object, b.Name, p.home[object] = object, "#"+strconv.FormatInt(b.ID, 10), b
		if kind == code.KindContinuation {
			b.Kind, b.Label = wire.ContinuationBox, string(p.Maker(object).Rule)
		}
	}
	return p.home[object]
}

// linkFrom gives the id of the box that a value in b leads to. Its own box and the program's go without saying.
func (p *picture) linkFrom(b *box) func(code.Word) int64 {
	return func(object code.Word) int64 {
		to := p.target(object, false)
		if to == nil || to == p.program || to == b && object != b.object {
			return 0
		}
		return to.ID
	}
}

// complete writes the rows of the pending boxes, and of those that they lead to.
func (p *picture) complete() {
	for ; len(p.pending) > 0; p.pending = p.pending[1:] {
		b := p.pending[0]
		for _, env := range p.listed(b) {
			if _, written := b.rows[env]; !written {
				b.rows[env] = p.row(b, env)
			}
		}
		if b.linked {
			continue
		}
		b.linked = true
		switch b.Kind { //exhaustive:ignore // the others hold names
		case wire.CellBox:
			b.Rows = []wire.Row{{Value: p.pieces(p.Field(b.object, 1), nil, "", p.linkFrom(b)), Changed: p.changed[b.object], Found: p.found[b.object]}}
		case wire.ContinuationBox:
			p.writeContinuation(b)
		default:
			p.linkOuter(b)
		}
	}
}

func (p *picture) linkOuter(b *box) {
	outer := b.outer
	if b.form != nil {
		outer = p.remembered(outer, b.form)
	}
	if to := p.scope(outer, false); to != nil && to != b {
		b.Environment = &to.ID
	}
}

// listed is the names that are shown: the latest, and those that the move is about.
func (p *picture) listed(b *box) (envs []code.Word) {
	if b.envs != nil {
		b.More = 0
	}
	for _, env := range slices.Backward(b.envs) {
		switch {
		case !p.hasRow(env):
		case len(envs) < mostRows || len(envs) < 2*mostRows && (p.changed[env] || p.found[env]):
			envs = append(envs, env)
		default:
			b.More++
		}
	}
	slices.Reverse(envs)
	return envs
}

func (p *picture) row(b *box, env code.Word) wire.Row {
	v, cell := p.Maker(env).Variable, machine.Owner(p.Heap, env)
	content := p.Field(cell, code.EnvContent)
	row := wire.Row{Name: abridge.Code(core.BaseName(v.Name), sentenceWidth), Changed: p.changed[env] || p.changed[content], Found: p.found[env]}
	if v.Recursive && content == code.NilWord && p.origin(v.Binder).expansion && !p.assigned[v.Name] {
		row.Value = []wire.Piece{{Text: "…"}} // a letrec has not come to it yet
		return row
	}
	row.Value = p.pieces(content, p.enumOf(env), v.Name, p.linkFrom(b))
	if object := p.settled(content); p.KindOf(object) == code.KindClosure || p.KindOf(object) == code.KindThunk {
		f := p.origin(p.Maker(object).Form).function
		row.Definition = f != nil && f.name == v.Name && f.lambdas[0] == p.Maker(object).Form && row.Value[0].Box == 0
	}
	if cell != env {
		if owner := p.scope(cell, false); owner != nil {
			row.Owner = owner.ID
		}
		row.Shares = p.nameOf(cell)
	}
	return row
}

func (p *picture) writeContinuation(b *box) {
	b.Changed, b.Found = p.changed[b.object], p.found[b.object]
	b.More = p.DepthOf(p.Field(b.object, 1))
	passed := 0
	for frame := range p.FramesFrom(p.Field(b.object, 1)) {
		if passed++; passed > longestWalk || len(b.Rows) == framesCaptured {
			return
		}
		at := p.siteOf(frame)
		b.More -= int64(p.Labels[frame[len(frame)-1].Label()].Deepen)
		if at == nil || at.InLibrary() {
			continue
		}
		if text := p.waitsIn(at.Hole, frame); text != "" {
			piece := wire.Piece{Text: text}
			if in := p.scope(frame[at.Env], false); in != nil && in != p.program {
				piece.Box = in.ID
			}
			b.Rows = append(b.Rows, wire.Row{Value: []wire.Piece{piece}})
		}
	}
}
