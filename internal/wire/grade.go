package wire

// Submission is a file that a student has handed in: saved answers, or a plain program.
type Submission struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Problem says why the file could not be read. It then gets no marks.
	Problem string `json:"problem,omitempty"`
}

// Grade is the marks of one Submission.
type Grade struct {
	File string `json:"file"`
	// Name is what the student gave as theirs.
	Name string `json:"name"`
	// Passed and Total count exercises.
	Passed int `json:"passed"`
	Total  int `json:"total"`
	// Exercises has a mark for each of the lesson's, in order.
	Exercises []Mark `json:"exercises"`
	// Problem is what is wrong with the file itself.
	Problem string `json:"problem,omitempty"`
}

// Mark is how a student did in one exercise.
type Mark struct {
	// Task is the exercise's ID.
	Task   string `json:"task"`
	Passed bool   `json:"passed"`
	// Reason says why it failed, unless the Grade's Problem does.
	Reason string `json:"reason,omitempty"`
}
