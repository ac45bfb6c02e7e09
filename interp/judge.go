package interp

import (
	"context"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/teach/judge"
)

// Ruling says whether an interpreter agrees with a rung or a pair, on the programs that were tried.
type Ruling struct {
	Agrees  bool   `json:"agrees"`
	Against string `json:"against"`
	// Tried counts the programs up to the first that showed a difference, and Forms names their constructors.
	Tried int      `json:"tried"`
	Forms []string `json:"forms"`
	// Program is the smallest that was found to show it, as Rung text. It, Expected and Got are nil if the two agree.
	Program  *string `json:"program"`
	Expected *string `json:"expected"`
	Got      *string `json:"got"`
	// Failure is the interpreter's error on Program, if it had one, with its place.
	Failure *Error `json:"failure,omitempty"`
	// Like has the other rungs and pairs that the interpreter agrees with, if it differs from this one.
	Like []string `json:"like"`
	// Unwritten has the forms that it has no rule for, if it failed on one.
	Unwritten []string `json:"unwritten,omitempty"`
	// Message is all this in words, a sentence on each line. Sentences has the same in parts, if the request asked for Detail.
	Message   string   `json:"message"`
	Sentences [][]Part `json:"sentences,omitempty"`
	// Findings is how many of them say what was found. The rest say what was tried.
	Findings int `json:"findings,omitempty"`
	// Derivations are of Program, if the request asked for Detail.
	Derivations *Derivations `json:"derivations,omitempty"`
}

// Derivations are those of one program by a student's interpreter and by the reference. Either is nil if it cannot be had.
type Derivations struct {
	Yours     *Tree `json:"yours"`
	Reference *Tree `json:"reference"`
	// YourCall and ReferenceCall are the indices of the calls that Sentence speaks of.
	YourCall      int    `json:"yourCall"`
	ReferenceCall int    `json:"referenceCall"`
	Sentence      []Part `json:"sentence"`
}

// judge picks the rung itself for a view that names none.
func (j *job) judge() {
	if j.Against == "" && !j.Detail {
		panic(usage("judge.no-against"))
	}
	options := j.judgeOptions(j.Against)
	var verdict *judge.Verdict
	if j.Foreign != nil {
		checkChoice("as", j.As, "haskell", "json")
		verdict = judge.Foreign(judge.Command{Foreign: j.Foreign, AsJSON: j.As == "json", Strict: j.Strict}, options)
	} else {
		if j.Lang == "" && j.parseFor(rungs.Meta.Name).Lang == nil {
			j.Lang = rungs.Meta.Name
		}
		p := j.load()
		if p.rung != rungs.Meta {
			var at source.Span
			if p.tree.Lang != nil {
				at = p.tree.Lang.Span
			}
			panic(fault.New(fault.Rung, at, "judge.not-meta", p.rung.Name).WithHint("judge.not-meta.hint"))
		}
		if options.Against == "" {
			options.Against = judge.Likeliest(p.tree)
		}
		options.Strategy = p.semantics.Strategy
		verdict = judge.Meta(p.tree, options)
	}
	j.rule(verdict, verdict.Sentences())
	if j.Foreign == nil {
		j.response.Judgement.Failure = j.report(verdict.Got.Error)
	}
	if j.Detail && !j.terse {
		j.response.Judgement.Findings, j.response.Judgement.Derivations = len(verdict.Findings()), j.derivations(verdict)
	}
}

func (j *job) derivations(v *judge.Verdict) *Derivations {
	if v.Agrees() || j.terse {
		return nil
	}
	d := &Derivations{Yours: v.Calls(j.place)}
	derived := Do(context.Background(), Request{Command: "derive", Source: v.Program, Lang: v.Against, UI: j.UI}).Tree
	if derived != nil && len(derived.Nodes) > 0 {
		d.Reference = derived
	}
	sentence := message.New("judge.parting.no-calls")
	switch {
	case d.Reference == nil:
		sentence = message.New("judge.parting.no-reference", v.Against)
	case d.Yours != nil:
		parting := v.Parting(d.Yours, d.Reference)
		d.YourCall, d.ReferenceCall, sentence = parting.Yours, parting.Reference, parting.Sentence
	}
	d.Sentence = sentence.Parts(j.language)
	return d
}

// distinguish compares the two rungs or pairs in With. The first is the one that the judgement is Against.
func (j *job) distinguish() {
	if len(j.With) != 2 {
		panic(usage("judge.two-names"))
	}
	verdict := judge.Distinguish(j.With[1], j.judgeOptions(j.With[0]))
	j.rule(verdict, verdict.Contrast(j.With[1]))
	j.response.Program = j.response.Judgement.Program
}

func (j *job) judgeOptions(against string) judge.Options {
	limits := j.limits(fault.DefaultSteps)
	return judge.Options{Against: against, Forms: j.Forms, NoErrors: j.NoErrors, Count: j.Count, Seed: j.Seed, Like: !j.terse, Limits: limits}
}

func (j *job) rule(v *judge.Verdict, sentences []message.Message) {
	ruling := &Ruling{Agrees: v.Agrees(), Against: v.Against, Tried: v.Tried, Forms: v.Forms, Like: []string{}, Unwritten: v.Unwritten}
	if !v.Agrees() {
		ruling.Program, ruling.Expected, ruling.Got = &v.Program, new(v.Expected.Text(j.language)), new(v.Got.Text(j.language))
	}
	for _, like := range v.Like {
		ruling.Like = append(ruling.Like, like.Name)
	}
	var lines []string
	for _, sentence := range sentences {
		if lines = append(lines, sentence.In(j.language)); j.Detail {
			ruling.Sentences = append(ruling.Sentences, sentence.Parts(j.language))
		}
	}
	ruling.Message, j.response.Judgement = strings.Join(lines, "\n"), ruling
}
