package transform

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Defunctionalisation moves the body of each λ into an apply, so the named functions that it calls must be in
// scope there. This file finds where each apply goes, which functions go with it, and what each must be given.
//
// The program is seen as a list of levels: the lets, letrecs and statements that it starts with, and what is left.
// An apply goes just before the first level that needs it. So does a named function that is not yet in scope
// there, and the variables that it loses sight of become parameters.

// unit is code that moves as one piece: a λ that becomes a constructor, a named function, an apply, or a level's own code.
type unit struct {
	function *function // nil for the last two
	family   *family   // of an apply
	level    int
	isPlaced bool
	// needs are the units that must be in scope in it, and users those that make or call it.
	needs, users []*unit
	// free are the variables that it must be given.
	free   []string
	isFree map[string]bool
}

func (u *unit) isConstructor() bool { return u.function != nil && u.function.family.transformed }

type hoisting struct {
	*callGraph
	levels  []core.Expr
	units   map[*function]*unit
	applies map[*family]*unit
	// placed has the named functions and the applies that go before each level.
	placed  [][]*unit
	levelOf map[string]int   // of each variable that a level binds
	owners  map[string]*unit // of each other variable
	reads   []reading
	given   int
}

// reading is a use of a variable.
type reading struct {
	use core.Expr
	in  *unit
}

// mostGiven bounds the fields of all constructors, which can grow as the square of the program.
const mostGiven = fault.MaxProgramBytes / 8

func hoist(g *callGraph) *hoisting {
	h := &hoisting{callGraph: g, units: map[*function]*unit{}, applies: map[*family]*unit{}, levelOf: map[string]int{}, owners: map[string]*unit{}}
	h.findLevels()
	for _, f := range g.families {
		if f.transformed {
			h.applies[f] = &unit{family: f}
			h.applies[f].needs = mapped(f.members, h.unitOf)
		}
	}
	// Only the code in a function's scope can make it move, so going backwards settles each before what is around it.
	var forms []core.Expr
	core.Walk(g.body, func(e core.Expr) bool {
		forms = append(forms, e)
		return true
	})
	for _, e := range slices.Backward(forms) {
		h.scanUnitsOf(e)
	}
	h.place()
	for _, read := range h.reads {
		h.give(read)
	}
	return h
}

// findLevels goes down the program for as long as there is one way on. The functions that it passes are all units.
func (h *hoisting) findLevels() {
	for e := h.body; ; {
		for _, scope := range core.Scopes(e) {
			for _, name := range scope.Names {
				h.levelOf[name] = len(h.levels)
			}
		}
		if h.levels = append(h.levels, e); !h.goesOn(e) {
			return
		}
		mapped(h.functionsOf(e), h.unitOf)
		children := core.Children(e)
		e = children[len(children)-1]
	}
}

func (h *hoisting) goesOn(e core.Expr) bool {
	lam, isLam := e.(*core.Lam)
	return isLam && h.flow.inputs[lam.Param] || core.Is[*core.Let](e) || core.Is[*core.LetRec](e) || core.Is[*core.Seq](e) ||
		writtenAs(e, core.AsLet) != nil || writtenAs(e, core.AsParameter) != nil
}

// functionsOf lists the known functions that e itself defines.
func (h *hoisting) functionsOf(e core.Expr) (functions []*function) {
	for name, lam := range definitions(e) {
		if h.parameters[name] != nil {
			functions = append(functions, h.functions[lam])
		}
	}
	return functions
}

// ownParts are the children of a level that are neither a known function nor the next level.
func (h *hoisting) ownParts(level core.Expr) []core.Expr {
	if !h.goesOn(level) {
		return []core.Expr{level}
	}
	children := core.Children(level)
	return children[len(h.functionsOf(level)) : len(children)-1]
}

func (h *hoisting) unitOf(f *function) *unit {
	if h.units[f] == nil {
		h.units[f] = &unit{function: f}
	}
	return h.units[f]
}

// scanUnitsOf scans a λ that becomes a constructor, or those of a let's or a letrec's functions that move.
func (h *hoisting) scanUnitsOf(e core.Expr) {
	if lam, ok := e.(*core.Lam); ok && h.functions[lam] != nil && h.functions[lam].family.transformed {
		h.scan(h.units[h.functions[lam]], core.Children(lam)[0], lam.Param)
	}
	unscanned := map[*function]bool{}
	var pending []*unit
	for _, f := range h.functionsOf(e) {
		if unscanned[f] = true; h.units[f] != nil {
			pending = append(pending, h.units[f])
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if u := pending[0]; unscanned[u.function] {
			unscanned[u.function] = false
			h.scan(u, u.function.lams[0].Body, u.function.lams[0].Param)
			pending = append(pending, u.needs...)
		}
	}
}

// scan records what the code of a unit binds, reads, makes and calls. It leaves out the units inside it.
func (h *hoisting) scan(u *unit, code core.Expr, params ...string) {
	for _, param := range params {
		h.owners[param] = u
	}
	core.Walk(code, func(e core.Expr) bool {
		if lam, ok := e.(*core.Lam); ok && h.units[h.functions[lam]] != nil {
			if inner := h.units[h.functions[lam]]; inner.isConstructor() {
				inner.users = append(inner.users, u)
			}
			return false
		}
		for _, scope := range core.Scopes(e) {
			for _, name := range scope.Names {
				h.owners[name] = u
			}
		}
		if app, ok := e.(*core.App); ok && h.calls[app] != nil && h.calls[app].family.transformed {
			u.needs = append(u.needs, h.applies[h.calls[app].family])
		}
		name, _ := core.UsedName(e)
		if known := h.named[name]; known == nil || len(known.members) == 0 {
			if isBound(name) {
				h.reads = append(h.reads, reading{e, u})
			}
		} else if f := known.members[0]; h.units[f] != nil || h.owners[name] != u {
			callee := h.unitOf(f)
			u.needs, callee.users = append(u.needs, callee), append(callee.users, u)
		}
		return true
	})
}

// place gives each unit the first level that needs it. A copy from the library has no level of its own, where it would pull others up.
func (h *hoisting) place() {
	h.placed = make([][]*unit, len(h.levels))
	for level, e := range h.levels {
		isCopy := func(f *function) bool { return h.copies[core.BaseName(f.family.known)] == f.family.known }
		own := &unit{needs: mapped(slices.DeleteFunc(h.functionsOf(e), isCopy), h.unitOf)}
		for _, part := range h.ownParts(e) {
			h.scan(own, part)
		}
		if level == len(h.levels)-1 { // An apply that nothing calls still shows what its constructors mean.
			for _, f := range h.families {
				if f.transformed {
					own.needs = append(own.needs, h.applies[f])
				}
			}
		}
		for pending := own.needs; len(pending) > 0; pending = pending[1:] {
			if u := pending[0]; !u.isPlaced {
				u.isPlaced, u.level, pending = true, level, append(pending, u.needs...)
				if !u.isConstructor() {
					h.placed[level] = append(h.placed[level], u)
				}
			}
		}
	}
}

// give passes a variable from where it is bound to the unit that reads it, through all those between.
func (h *hoisting) give(read reading) {
	name, _ := core.UsedName(read.use)
	level, isGlobal := h.levelOf[name]
	var visit func(u *unit)
	visit = func(u *unit) {
		stack.Guard()
		if u.function == nil || u == h.owners[name] || u.isFree[name] || isGlobal && level < u.level && !u.isConstructor() {
			return
		}
		if h.assigned[name] {
			panic(fault.New(fault.Rung, read.use.Span(), "transform.assigned", core.BaseName(name)).WithHint("transform.assigned.cell"))
		}
		if h.given++; h.given > mostGiven {
			panic(tooLarge(read.use.Span()))
		}
		if u.isFree == nil {
			u.isFree = map[string]bool{}
		}
		u.free, u.isFree[name] = append(u.free, name), true
		for _, user := range u.users {
			visit(user)
		}
	}
	visit(read.in)
}
