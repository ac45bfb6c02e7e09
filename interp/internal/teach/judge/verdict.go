package judge

import (
	"github.com/rung/rung/internal/message"
)

// Verdict is what a search found.
type Verdict struct {
	Against string
	// Tried counts the programs, all different, up to the first that showed a difference.
	Tried int
	// Forms were in those programs. Untried are the interpreter's other constructors, and Unwritten those that it has no rule for.
	Forms, Untried, Unwritten []string
	// Program is the smallest that was found to show a difference, as Rung text, or "".
	Program       string
	Expected, Got Outcome
	// Like has the rungs and pairs that the interpreter does agree with.
	Like []Likeness

	noErrors bool
	notes    []message.Message
}

// Likeness is a rung or a pair with which an interpreter agreed on all of so many programs.
type Likeness struct {
	Name  string
	Tried int
}

// Agrees reports whether no difference was found.
func (v *Verdict) Agrees() bool { return v.Program == "" }

// Sentences say the verdict as a teacher would, the main one first.
func (v *Verdict) Sentences() []message.Message {
	all := []message.Message{message.New("judge.agrees", v.Against, message.Count(v.Tried))}
	if !v.Agrees() {
		all[0] = message.New("judge.differs", v.Program, v.Got.phrase(), v.Against, v.Expected.phrase())
	}
	switch len(v.Unwritten) {
	case 0:
	case 1:
		all = append(all, message.New("judge.unwritten", v.Unwritten[0]))
	default:
		all = append(all, message.New("judge.unwritten.several", codeList(v.Unwritten)))
	}
	if len(v.Like) > 0 {
		all = append(all, message.New("judge.agrees", v.Like[0].Name, message.Count(v.Like[0].Tried)))
	}
	all = append(append(all, v.notes...), v.Scope()...)
	return all
}

// Scope says what was tried, and what was not.
func (v *Verdict) Scope() []message.Message {
	all := []message.Message{message.New("judge.forms", codeList(v.Forms))}
	if v.Untried != nil {
		all = append(all, message.New("judge.untried", codeList(v.Untried)))
	}
	if v.noErrors {
		all = append(all, message.New("judge.no-errors"))
	}
	return all
}

func codeList(names []string) message.Message {
	switch len(names) {
	case 0:
		return message.New("judge.list.none")
	case 1:
		return message.New("syntax.code", names[0])
	}
	return message.New("judge.list", names[0], codeList(names[1:]))
}
