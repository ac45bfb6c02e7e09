package transform

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// A function is known if its name can mean nothing else: one of the program's that is never assigned, one
// of the library's, the continuation that a shift or a callcc binds, or an input that is sure to be a function.
// After this file's work, a known function is only ever called, and with all its arguments.
// Any other use goes through a wrapper: `f` becomes `λa b. f a b`.
type wrapping struct {
	*program
	// parameters has the names of each known function's, for its wrappers. The library's are not in it.
	parameters map[string][]string
	// wrappers has the parameters of each wrapper, and the function that it stands for.
	wrappers map[string]string
	// copies has the program's name for each function of the library that was copied into it.
	copies map[string]string
}

// namedFunctions gives the λs of each function that a let or a letrec names for good.
func (p *program) namedFunctions() map[string][]*core.Lam {
	functions := map[string][]*core.Lam{}
	core.Walk(p.body, func(e core.Expr) bool {
		for name, lam := range definitions(e) {
			if !p.assigned[name] {
				functions[name] = curried(lam)
			}
		}
		return true
	})
	return functions
}

// wrap makes the wrappers. For defun, a function that a let names is not known if it is used as a value: it is to be one.
func (w *wrapping) wrap(pass Pass) {
	p := w.program
	w.parameters = map[string][]string{}
	p.body = w.bindContinuations(p.body)
	uses := usesIn(p.body)
	if pass == Defun {
		p.findResultsInContinuations()
	}
	inputs, returned := p.results()
	for name, lams := range p.namedFunctions() {
		w.parameters[name] = mapped(lams[:w.arityOf(lams, uses[name], pass)], func(lam *core.Lam) string { return plainName(lam.Param) })
	}
	core.Walk(p.body, func(e core.Expr) bool {
		if binding, ok := e.(*core.Let); ok && pass == Defun && !returned[binding.Name] && slices.ContainsFunc(uses[binding.Name], use.isValue) {
			delete(w.parameters, binding.Name)
		}
		return true
	})
	for _, input := range p.inputsToWrap(inputs, uses) {
		w.parameters[input] = []string{"x"}
	}
	p.body = w.saturate(p.body)
}

// use is a mention of a variable, with the arguments to which it is applied.
type use struct{ args []core.Expr }

func (u use) isValue() bool { return len(u.args) == 0 }

func usesIn(e core.Expr) map[string][]use {
	uses := map[string][]use{}
	for pending := []core.Expr{e}; len(pending) > 0; {
		head, apps := spine(pending[len(pending)-1])
		args := arguments(apps)
		if name := nameOf(head); name != "" {
			uses[name] = append(uses[name], use{args})
		}
		pending = append(append(pending[:len(pending)-1], args...), core.Children(head)...)
	}
	return uses
}

// arityOf is how many arguments a named function takes at once. A pattern is matched as soon as its
// argument comes, so the parameters after one count only if no call could tell that from a later match.
func (w *wrapping) arityOf(lams []*core.Lam, uses []use, pass Pass) int {
	idle := idleParameters(lams)
	for _, use := range uses {
		if len(use.args) < len(lams) || pass == CPS && !all(use.args[idle:len(lams)], w.isQuiet) {
			return idle
		}
	}
	return len(lams)
}

// parametersOf is nil for a name that is no known function.
func (w *wrapping) parametersOf(name string) []string {
	if definition := w.inLibrary(name); definition != nil {
		return definition.Params
	}
	return w.parameters[name]
}

// bindContinuations gives each shift and callcc a λ whose parameter is a known function: `shift f` becomes `shift λk. f k`.
func (w *wrapping) bindContinuations(e core.Expr) core.Expr {
	stack.Guard()
	if !w.canResume() {
		return e
	}
	if e = rebuilt(e, w.bindContinuations); !core.Is[*core.Shift](e) && !core.Is[*core.Callcc](e) {
		return e
	}
	at, receiver := core.From(e), core.Children(e)[0]
	if lam, ok := receiver.(*core.Lam); ok && !w.assigned[lam.Param] && patternOf(lam) == nil {
		w.parameters[lam.Param] = []string{"v"}
		return e
	}
	var before chain
	if !w.isValue(receiver) || core.Is[*core.Lam](receiver) {
		name := w.Fresh("f")
		before.let(at, name, receiver)
		receiver = variable(at, name)
	}
	k := w.Fresh("resume")
	w.parameters[k] = []string{"v"}
	return before.around(core.Rebuild(e, []core.Expr{lambda(at, []string{k}, application(at, receiver, variable(at, k)))}))
}

func (w *wrapping) saturate(e core.Expr) core.Expr {
	stack.Guard()
	head, apps := spine(e)
	at, args, params := core.From(e), mapped(arguments(apps), w.saturate), w.parametersOf(nameOf(head))
	if len(args) >= len(params) {
		head = rebuilt(head, w.saturate)
		for i, app := range apps {
			head = application(app.At, head, args[i])
		}
		return head
	}
	var before chain
	for i, arg := range args {
		if !w.isValue(arg) {
			name := w.Fresh(params[i])
			before.let(core.From(arg), name, arg)
			args[i] = variable(core.From(arg), name)
		}
	}
	missing := mapped(params[len(args):], w.Fresh)
	for _, param := range missing {
		w.wrappers[param] = nameOf(head)
	}
	return before.around(lambda(at, missing, application(at, head, append(args, variables(at, missing)...)...)))
}

// unwrapped takes a wrapper off again, if a pass left it nothing to do: `λa b. f a b` is `f`.
// Unless partly is set, it must be a wrapper of the bare name.
func (w *wrapping) unwrapped(e core.Expr, partly bool) core.Expr {
	lams := curried(e)
	if len(lams) == 0 || w.wrappers[lams[0].Param] == "" {
		return e
	}
	head, apps := spine(lams[len(lams)-1].Body)
	given := len(apps) - len(lams)
	isPassedOn := func(lam *core.Lam, app *core.App) bool { return nameOf(app.Arg) == lam.Param }
	if nameOf(head) != w.wrappers[lams[0].Param] || given < 0 || given > 0 && !partly || !slices.EqualFunc(lams, apps[given:], isPassedOn) {
		return e
	}
	return apps[given].Fun
}
