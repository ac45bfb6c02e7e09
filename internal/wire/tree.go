package wire

// Tree is a derivation: the tree of an evaluator's own calls, or of those of one function
// of the program. It is flat, since it can be very deep.
type Tree struct {
	// Rung is the one whose evaluator made the calls, and Evaluator that one's name in the sources, or the function's.
	Rung      string `json:"rung"`
	Evaluator string `json:"evaluator"`
	// Note says why Rung is not the rung that was asked for, if it is not.
	Note string `json:"note,omitempty"`
	// CutShort says so, if a limit ended the run.
	CutShort string `json:"cutShort,omitempty"`
	// Nodes is in the order in which the calls began, so a parent precedes its children.
	// An evaluator's calls have one root, and a function's have one for each outermost call.
	Nodes []Judgement `json:"nodes"`
	// Legend defines the names of long environments and memories, and of continuations.
	Legend []Definition `json:"legend"`
	// File is the path of the evaluator's Go file, and Source its text, if the request asked for Detail.
	// A function of the program has neither.
	File   string `json:"file"`
	Source string `json:"source,omitempty"`
	// Functions are those of the program whose calls can be asked for, if the request asked for Detail.
	Functions []string `json:"functions,omitempty"`
}

// Judgement is one call: ⟦Expression⟧Given = Result or, if it is not on a syntax tree, Function Given = Result.
type Judgement struct {
	// Parent is the index of the call that made this one, or -1.
	Parent int `json:"parent"`
	// Rule names the form: Let, App, Var and so on.
	Rule       string `json:"rule"`
	Function   string `json:"function,omitempty"`
	Expression string `json:"expression"`
	Given      string `json:"given"`
	Result     string `json:"result"`
	// Failed marks a call that was in progress when the run ended in an error.
	Failed bool `json:"failed,omitempty"`
	// Unfinished marks one that was in progress when the run was cut short, and so has no outcome.
	Unfinished bool  `json:"unfinished,omitempty"`
	Place      Place `json:"place"`
	// Case is the first and the last line, in the evaluator's file, of the case that made the call.
	Case [2]int `json:"case"`
	// Arm, in a call of one of the program's functions, is the clause or the arm of its case that was taken.
	Arm *Place `json:"arm,omitempty"`
}

// Head is what stands before Given.
func (j Judgement) Head() string {
	if j.Function != "" {
		return j.Function + " "
	}
	return "⟦" + j.Expression + "⟧"
}

func (j Judgement) String() string { return j.Head() + j.Given + " = " + j.Result }

// Definition is a line of a legend: Name = Text.
type Definition struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (d Definition) String() string { return d.Name + " = " + d.Text }
