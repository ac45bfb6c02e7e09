package judge

import "github.com/rung/rung/internal/message"

// Verdict is what a search found.
type Verdict struct {
	Against string
	// Tried counts the programs, all different, up to the first that showed a difference.
	Tried int
	// Forms were in those programs or, after a difference, could have been.
	// Untried are the interpreter's other constructors, and Unwritten those that it has no rule for.
	Forms, Untried, Unwritten []string
	// Program is the smallest that was found to show a difference, as Rung text, or "".
	Program       string
	Expected, Got Outcome
	// Like has the rungs and pairs that the interpreter does agree with.
	Like []Likeness

	noErrors bool
	notes    []message.Message
	// student is an interpreter of meta that differs, and found is Program.
	student *interpreter
	found   *term
}

// Likeness is a rung or a pair with which an interpreter agreed on all of so many programs.
type Likeness struct {
	Name  string
	Tried int
}

// Agrees reports whether no difference was found.
func (v *Verdict) Agrees() bool { return v.Program == "" }

// Sentences say the verdict as a teacher would: its findings, and then its extent.
func (v *Verdict) Sentences() []message.Message { return append(v.Findings(), v.extent()...) }

// Findings say what was found, the main sentence first.
func (v *Verdict) Findings() []message.Message {
	all := []message.Message{message.New("judge.agrees", v.Against, message.Count(v.Tried))}
	if failure := v.Expected.Error; failure != nil {
		all[0] = message.New("judge.should-fail", v.Program, v.Got.phrase(), v.Against, failure.Message)
	} else if !v.Agrees() {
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
	return append(all, v.notes...)
}

// Contrast is Sentences for the verdict of Distinguish.
func (v *Verdict) Contrast(other string) []message.Message {
	if v.Agrees() {
		return append([]message.Message{message.New("judge.alike", v.Against, other, message.Count(v.Tried))}, v.extent()...)
	}
	return []message.Message{message.New("judge.side", v.Against, v.Expected.phrase()), message.New("judge.side", other, v.Got.phrase())}
}

// extent says what was tried, and what was not.
func (v *Verdict) extent() []message.Message {
	all := []message.Message{message.New("judge.forms", codeList(v.Forms))}
	if !v.Agrees() { // The search may have stopped before it came to some.
		all[0] = message.New("judge.forms.sought", codeList(v.Forms))
	}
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
