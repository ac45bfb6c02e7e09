package transform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// typeNamer names the types and constructors of defun after what they are for. It reads only the program,
// so continuations that were written by hand get the same names as those that cps wrote.
type typeNamer struct {
	*callGraph
	// order numbers the variables as the text binds them, and holders has the first of each type.
	order   map[string]int
	holders map[*flowType][]string
	places  map[*core.Lam]place
	// readers has the form around the first use of each variable.
	readers map[string]core.Expr
	given   map[string]int
}

// place is where a λ stands.
type place struct {
	// function is the innermost named function around it, and clause the constructor's pattern of the arm that it is in.
	function string
	clause   *core.Pattern
	around   core.Expr
}

func newTypeNamer(g *callGraph) *typeNamer {
	n := &typeNamer{g, map[string]int{}, map[*flowType][]string{}, map[*core.Lam]place{}, map[string]core.Expr{}, map[string]int{}}
	for _, declared := range g.tree.Types {
		n.given["data "+declared.Head[0]] = 1
	}
	n.survey(g.body, place{})
	return n
}

func (n *typeNamer) survey(e core.Expr, at place) {
	stack.Guard()
	if name := nameOf(e); name != "" && n.readers[name] == nil {
		n.readers[name] = at.around
	}
	if lam, ok := e.(*core.Lam); ok {
		n.places[lam] = at
	}
	for _, scope := range core.Scopes(e) {
		for _, name := range scope.Names {
			if n.order[name] = len(n.order); n.flow.variables[name] != nil && !strings.HasPrefix(name, "_") {
				t := n.flow.variables[name].root()
				n.holders[t] = append(n.holders[t], name)
			}
		}
	}
	named := map[core.Expr]string{}
	for name, lam := range definitions(e) {
		if !isContinuationName(name) {
			named[lam] = name
		}
	}
	for i, child := range core.Children(e) {
		inner := place{cmp.Or(named[child], at.function), at.clause, e}
		if match, ok := e.(*core.Case); ok && i > 0 && at.clause == nil && match.Written != core.AsLet {
			inner.clause = constructorIn(match.Arms[i-1].Pattern)
		}
		n.survey(child, inner)
	}
}

// constructorIn is the pattern of a declared constructor, or the first such among the parameters of a clause.
func constructorIn(p *core.Pattern) *core.Pattern {
	candidates := []*core.Pattern{p}
	if p.Kind == core.TuplePattern {
		candidates = p.Parts
	}
	if i := slices.IndexFunc(candidates, func(p *core.Pattern) bool { return p.Ctor != nil && p.Ctor.Type != value.List }); i >= 0 {
		return candidates[i]
	}
	return nil
}

func withoutNumber(name string) string {
	return cmp.Or(strings.TrimRight(core.BaseName(name), "0123456789'_"), "_")
}

func isContinuationName(name string) bool {
	return slices.Contains([]string{"k", "cont", "kont", "κ"}, withoutNumber(name))
}

const continuationType = "Cont"

func isContinuationType(name string) bool { return strings.HasPrefix(name, continuationType) }

func (n *typeNamer) holdsContinuations(f *family) bool {
	return slices.ContainsFunc(n.holders[f.flowType], isContinuationName)
}

// nameFamily names a family's type and its apply.
func (n *typeNamer) nameFamily(f *family) (typeName, apply string) {
	name := "Closure"
	if n.holdsContinuations(f) {
		name = continuationType
	} else if slices.ContainsFunc(n.holders[f.flowType], func(name string) bool { return withoutNumber(name) == "env" }) {
		name = "Env"
	}
	if n.given["data "+name] > 0 { // A second type of continuations is told by the function that calls them.
		caller := f.members[0]
		if len(f.calls) > 0 && f.calls[0].inside != nil {
			caller = f.calls[0].inside
		}
		name += capitalised(cmp.Or(caller.family.known, n.places[caller.lams[0]].function))
	}
	name = strings.TrimPrefix(n.distinct("data "+name), "data ")
	return name, n.firstUnused("apply" + name)
}

// nameFunction names a function's constructor.
func (n *typeNamer) nameFunction(f *function) string {
	lam := f.lams[0]
	at := n.places[lam]
	var name string
	binding, _ := at.around.(*core.Let)
	switch {
	case isIdentity(f) && n.holdsContinuations(f.family):
		name = "Done"
	case binding != nil && binding.Bound == lam && !isContinuationName(binding.Name):
		name = capitalised(binding.Name)
	case isIdentity(f):
		name = "Identity"
	case n.jumps[n.wrappers[lam.Param]] || isContinuationName(n.wrappers[lam.Param]):
		name = "Resume"
	case n.wrappers[lam.Param] != "":
		name = capitalised(n.wrappers[lam.Param])
	case n.holdsContinuations(f.family):
		name = n.nameContinuation(lam, at)
	case at.clause != nil:
		name = stem(at.clause.Ctor) + "Closure"
	case n.purpose(f) != "" && (at.function == "" || core.Is[*core.App](at.around) && !isContinued(at.around)):
		name = n.purpose(f) + "Closure"
	default:
		name = cmp.Or(capitalised(at.function), "Of"+capitalised(plainName(lam.Param))) + "Closure"
	}
	if !syntax.IsCapitalised(name) {
		name = "Closure" + name
	}
	return n.distinct(name)
}

// purpose names the last thing that a function does before it returns or continues, or is "".
func (n *typeNamer) purpose(f *function) string {
	last := f.body()
	if isContinued(last) {
		last = last.(*core.App).Arg
	}
	if head, apps := spine(last); len(apps) > 0 && n.parametersOf(nameOf(head)) != nil {
		return capitalised(nameOf(head))
	}
	return operation(last)
}

// isContinued reports whether e is `k v`.
func isContinued(e core.Expr) bool {
	app, ok := e.(*core.App)
	return ok && isContinuationName(nameOf(app.Fun))
}

// nameContinuation says what a continuation waits for: a part of the clause's constructor, an operand, a variable or a call.
func (n *typeNamer) nameContinuation(lam *core.Lam, at place) string {
	var awaited core.Expr
	var args []core.Expr
	if app, ok := at.around.(*core.App); ok && app.Arg == lam {
		head, apps := spine(app)
		awaited, args = head, arguments(apps)
	}
	if at.clause != nil {
		for _, arg := range args {
			if i := slices.IndexFunc(at.clause.Parts, func(p *core.Pattern) bool { return p.Name != "" && p.Name == nameOf(arg) }); i >= 0 {
				return stem(at.clause.Ctor) + n.role(at.clause, i)
			}
		}
	}
	if reader := n.readers[lam.Param]; operation(reader) != "" {
		operands := core.Children(reader)
		if i := slices.IndexFunc(operands, func(e core.Expr) bool { return nameOf(e) == lam.Param }); i == 0 || !core.Is[*core.If](reader) && !core.Is[*core.Case](reader) {
			return operation(reader) + position(operation(reader), i, len(operands))
		}
	}
	if param := withoutNumber(lam.Param); param != "v" && !strings.HasPrefix(param, "_") {
		return "Let" + capitalised(lam.Param)
	}
	if binding, ok := at.around.(*core.Let); ok && binding.Bound == lam {
		return "AfterBranch"
	}
	if nameOf(awaited) != "" {
		return "After" + capitalised(nameOf(awaited))
	}
	return capitalised(at.function) + "Rest"
}

// stem is a constructor's name without the mark of its type: Add for ExprAdd and EAdd.
func stem(ctor *value.Constructor) string {
	for _, prefix := range []string{ctor.Type.Name, "Expr", ctor.Type.Name[:1]} {
		if rest, found := strings.CutPrefix(ctor.Name, prefix); found && syntax.IsCapitalised(rest) {
			return rest
		}
	}
	return ctor.Name
}

// role names a field of a pattern as the student did, unless that was with a letter or two.
func (n *typeNamer) role(pattern *core.Pattern, i int) string {
	if name := withoutNumber(pattern.Parts[i].Name); len([]rune(name)) > 2 && name != "exp" && name != "expr" {
		return capitalised(pattern.Parts[i].Name)
	}
	form, count := stem(pattern.Ctor), len(pattern.Parts)
	if declared := n.tree.Constructor(pattern.Ctor.Name); declared != nil && len(declared.Fields) == count && len(roles[form]) != count {
		alike := func(fields []string) int { // In `Op String Term Term`, the left is the first Term.
			return len(slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field != declared.Fields[i] }))
		}
		if alike(declared.Fields) > 1 {
			return position("", alike(declared.Fields[:i]), alike(declared.Fields))
		}
	}
	return position(form, i, count)
}

// roles names the parts of the forms that most languages have.
var roles = map[string][]string{
	"App": {"Fun", "Arg"}, "Apply": {"Fun", "Arg"}, "If": {"Test", "Then", "Else"}, "While": {"Test", "Body"},
	"Let": {"Name", "Bound", "Body"}, "Assign": {"Name", "Value"}, "Seq": {"First", "Second"}, "Cons": {"Head", "Tail"},
}

func position(form string, i, count int) string {
	switch {
	case len(roles[form]) == count:
		return roles[form][i]
	case count == 1 || form == "Case":
		return "Arg"
	case i == 0 && count <= 3:
		return "Left"
	case i == count-1 && count <= 3:
		return "Right"
	}
	return "Part" + strconv.Itoa(i+1)
}

var operatorNames = map[string]string{
	"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "%": "Mod", "++": "Concat",
	"<": "Less", "<=": "LessEq", ">": "Greater", ">=": "GreaterEq", "==": "Equal", "!=": "Differ",
}

var formNames = map[syntax.Form]string{
	syntax.If: "If", syntax.Case: "Case", syntax.Print: "Print", syntax.Assign: "Assign", syntax.Tuple: "Tuple", syntax.Project: "Project",
	syntax.Error: "Error",
}

// operation names what a form does, or is "".
func operation(e core.Expr) string {
	if binary, ok := e.(*core.Binary); ok {
		return operatorNames[binary.Op.String()]
	}
	if made, ok := e.(*core.Construct); ok && made.Ctor.Type != value.List {
		return stem(made.Ctor)
	} else if ok {
		return "Cons"
	}
	if e == nil || writtenAs(e, core.AsParameter) != nil {
		return ""
	}
	return formNames[core.FormOf(e)]
}

func capitalised(name string) string {
	if name == core.Append {
		return "Append"
	}
	return withFirst(unicode.ToUpper, strings.TrimLeft(core.BaseName(name), "_"))
}

// distinct is the name, with a number if it is taken. A quote would take `ExprAdd` or `EAdd` for its own.
func (n *typeNamer) distinct(name string) string {
	for {
		candidate := name
		if n.given[name]++; n.given[name] > 1 {
			candidate += strconv.Itoa(n.given[name])
		}
		inLibrary := syntax.LibraryConstructor(candidate) != nil || syntax.LibraryConstructor("Expr"+strings.TrimPrefix(candidate, "E")) != nil && candidate[0] == 'E'
		isFree := !n.taken[candidate] && !inLibrary && candidate != "True" && candidate != "False"
		if isFree && (candidate == name || n.given[candidate] == 0) {
			n.given[candidate] = max(1, n.given[candidate])
			return candidate
		}
	}
}

// commonName is what the functions call one of their parameters, if they agree.
func commonName(members []*function, i int) string {
	common := ""
	for _, f := range members {
		name := withoutNumber(f.lams[i].Param)
		if strings.HasPrefix(name, "_") {
			continue
		}
		if common != "" && name != common {
			return "v"
		}
		common = name
	}
	if !syntax.IsName(common) {
		return "v"
	}
	return common
}
