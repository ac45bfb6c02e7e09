package interp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/term"
)

// program is a request's program, ready for an evaluator.
type program struct {
	file      *source.File
	tree      *syntax.Program
	rung      rungs.Rung
	semantics rungs.Semantics
	expr      core.Expr
}

// machineOptions say how the machine is to run the program.
func (p *program) machineOptions(limits fault.Limits) machine.Options {
	return machine.Options{Semantics: p.semantics, Meta: p.tree.Meta, Limits: limits}
}

// reading is what a job has read of its program so far, which its errors refer to.
type reading struct {
	file *source.File
	tree *syntax.Program
	// twoLevel says that the tree is an OCaml term, read for a two-level rung.
	twoLevel bool
	// arguments is where the request's Arguments are in the file, after the program.
	arguments source.Span
	// loaded is the program that was loaded last, under whose semantics errors are explained.
	loaded *program
}

// load reads, checks and expands the program, on the rung and semantics of the request.
func (j *job) load() *program { return j.loadAs(j.Lang, j.Scope, j.Strategy) }

// loadAs is load with another choice of rung, scope and strategy. Each may be "".
func (j *job) loadAs(lang, scope, strategy string) *program {
	checkSemantics(lang, scope, strategy)
	return j.prepare(j.parseFor(lang), lang, scope, strategy)
}

// prepare checks and expands a tree.
func (j *job) prepare(tree *syntax.Program, lang, scope, strategy string) *program {
	chosen := choose(tree, lang).With(rungs.Scope(scope), rungs.Strategy(strategy))
	p := &program{file: tree.File, tree: tree, rung: chosen.Rung, semantics: chosen.Semantics}
	if !chosen.Exists() {
		var at source.Span
		if tree.Lang != nil && lang == "" {
			at = tree.Lang.Span
		}
		if p.rung == rungs.Meta {
			panic(fault.New(fault.Rung, at, "rung.meta-scope").WithHint("rung.semantics.hint"))
		}
		panic(fault.New(fault.Rung, at, "rung.semantics", p.rung.Name, p.rung.Semantics, p.semantics).WithHint("rung.semantics.hint"))
	}
	j.loaded = p
	p.rung.Check(tree, p.semantics)
	p.expr = core.Expand(tree, core.Options{KeepLetRec: p.rung.KeepsLetRec(p.semantics)})
	return p
}

// parse reads the program, once for each job, and adds its warnings to the response.
func (j *job) parse() *syntax.Program { return j.parseFor(j.Lang) }

// parseFor is parse for another rung. The text is read again if that rung reads it differently.
func (j *job) parseFor(lang string) *syntax.Program {
	if j.file == nil {
		checkChoice("from", j.From, string(term.Haskell), string(term.OCaml))
		j.file = source.Decode(j.Source)
	}
	twoLevel := j.From == string(term.OCaml) && j.readsTwoLevels(lang)
	if j.tree != nil && j.twoLevel == twoLevel && j.tree.Meta == syntax.NamesMeta(langOf(j.tree, lang)) {
		return j.tree
	}
	if j.tree != nil { // The arguments have been added to its file.
		j.file = source.Decode(j.Source)
	}
	j.reading = reading{file: j.file, twoLevel: twoLevel}
	var tree *syntax.Program
	if j.From == "" {
		tree = j.parseProgram(j.file, lang)
	} else {
		tree = term.Read(j.file, term.Language(j.From), twoLevel)
		tree.Meta = syntax.NamesMeta(langOf(tree, lang))
	}
	if strings.TrimSpace(j.Arguments) != "" {
		j.arguments = j.file.Append(j.Arguments)
		syntax.ParseArguments(tree, j.arguments)
	}
	j.tree = tree
	j.examine(tree, lang)
	return tree
}

// readsTwoLevels reports whether a term is meant for a two-level rung, by lang or else by its #lang line.
func (j *job) readsTwoLevels(lang string) bool {
	if line := term.LangLine(j.file); lang == "" && line != nil {
		lang = line.Text
	}
	rung, _ := rungs.Find(lang)
	return rung.TwoLevel()
}

// parseProgram tells of --from, if a text that is no program holds a term.
func (j *job) parseProgram(file *source.File, lang string) (tree *syntax.Program) {
	if raised := fault.Catch(func() { tree = syntax.ParseAs(file, lang) }); raised != nil {
		if language := term.GuessFile(file); language != "" {
			panic(raised.WithHint("hint.term", language))
		}
		panic(j.withOffer(raised, file, lang))
	}
	return tree
}

// langOf is the request's rung or, if that is "", the one on the program's #lang line, or else the default.
func langOf(tree *syntax.Program, lang string) string {
	if lang == "" && tree.Lang != nil {
		return tree.Lang.Text
	}
	return cmp.Or(lang, rungs.Full.Name)
}

func choose(tree *syntax.Program, lang string) rungs.Choice {
	lang = langOf(tree, lang)
	chosen, known := rungs.Choose(lang)
	if !known {
		err := fault.New(fault.Rung, tree.Lang.Span, "rung.unknown", lang, rungs.List(rungs.Names()))
		if near := rungs.Nearest(lang); near != "" {
			panic(err.WithHint("hint.near", near))
		}
		panic(err.WithHint("syntax.lang-name.hint"))
	}
	return chosen
}

func checkSemantics(lang, scope, strategy string) {
	checkChoice("lang", lang, rungs.ChoiceNames()...)
	checkChoice("scope", scope, string(rungs.Lexical), string(rungs.Dynamic))
	checkChoice("strategy", strategy, string(rungs.ByValue), string(rungs.ByReference), string(rungs.ByName), string(rungs.ByNeed))
}

// checkChoice raises a usage error unless an option is left out or is one of the choices.
func checkChoice(option, chosen string, choices ...string) {
	if chosen != "" && !slices.Contains(choices, chosen) {
		panic(suggest(usage("rung.choice", option, chosen, rungs.List(choices)), chosen, choices))
	}
}

func suggest(err *fault.Error, typed string, choices []string) *fault.Error {
	if near := spelling.Nearest(typed, choices); near != "" {
		return err.WithHint("hint.near", near)
	}
	return err
}
