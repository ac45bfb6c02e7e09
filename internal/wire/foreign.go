package wire

// Foreign is an interpreter in another language, which only the command line can start.
type Foreign interface {
	// Answer passes each term's answer to each, in order, until that returns false.
	// A hasty call may take a slow answer for a hang.
	Answer(terms []string, hasty bool, each func(Answer) bool) error
}

// Answer is what a Foreign made of one term.
type Answer struct {
	// Line is what it wrote. If it Died, that is the end of its standard error, or else how it ended.
	Line string
	// Died and Hung are known from a run on this term alone. Line is the time waited, if it Hung.
	Died, Hung bool
}
