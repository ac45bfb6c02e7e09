package grade_test

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func grade(t *testing.T, lesson string, texts ...string) []interp.Grade {
	t.Helper()
	request := interp.Request{Command: "grade", Source: lesson}
	for _, text := range texts {
		request.Submissions = append(request.Submissions, interp.Submission{File: "f", Text: text})
	}
	response := interp.Do(t.Context(), request)
	if response.Error != nil || len(response.Grades) != len(texts) {
		t.Fatal(response.Error, response.Grades)
	}
	return response.Grades
}

func reasons(g interp.Grade) string { return strings.Join(homework.Reasons(g, message.English), " ") }

// The sample is a file of answers as it was released, and is never edited.
func TestSampleOfVersion1(t *testing.T) {
	lesson, sample := readFile(t, "../lesson/testdata/format-1.md"), readFile(t, "testdata/version-1.answers")
	if answers, err := homework.Decode(sample); err != nil || answers.Encode() != sample {
		t.Errorf("%v: it is written as\n%s", err, answers.Encode())
	}
	want := interp.Grade{File: "f", Name: "José 山田", Passed: 2, Total: 4, Exercises: []interp.Mark{
		{Task: "8a6adc03", Passed: true},
		{Task: "c9aa43cf", Reason: "The answer is `name`, and the hidden semantics is `need`."},
		{Task: "eec1ef33", Passed: true},
		{Task: "5116bb68", Reason: "Tests that fail: 1 of 2. `eval (Add (Num 1) (Num 2))` gives `1`, not `3`."},
	}}
	for _, got := range grade(t, lesson, sample, "\ufeff"+strings.ReplaceAll(sample, "\n", "\r\n"), "My answers:\n```\n"+sample+"```\n") {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}

	changed := strings.Replace(lesson, "f 3\n=> 8", "f 3 -- which?\n=> 8", 1)
	if got := grade(t, changed, sample)[0]; got.Passed != 1 || !strings.Contains(got.Problem, "write `id=8a6adc03`") {
		t.Errorf("after a change to an exercise: %+v", got)
	}
	if got := grade(t, strings.Replace(changed, "rung predict", "rung id=8a6adc03 predict", 1), sample)[0]; !cmp.Equal(want, got) {
		t.Errorf("with its old id: %+v", got)
	}
	if got := grade(t, lesson, "1")[0]; !strings.Contains(got.Problem, "This lesson has 2.") {
		t.Errorf("a plain program for two exercises: %+v", got)
	}
}

func TestAnswersFitALessonWhoseLinesGainOrLoseSpaces(t *testing.T) {
	const clean = "~~~rung predict\n1 + 1\n=> 2\n~~~\n"
	editions := []string{clean, strings.ReplaceAll(clean, "\n", " \n")}
	for _, handedOut := range editions {
		handout := "\n" + *interp.Do(t.Context(), interp.Request{Command: "handout", Source: handedOut}).Program
		id := interp.Do(t.Context(), interp.Request{Command: "lesson", Source: handout}).Lesson.Tasks[0].ID
		answers := homework.Answers{Answers: []homework.Answer{{Attempt: interp.Attempt{Task: id, Answer: "2"}}}}
		for _, graded := range editions {
			if got := grade(t, graded, answers.Encode())[0]; got.Passed != 1 {
				t.Errorf("handed out as %q, graded as %q: %v", handedOut, graded, got)
			}
		}
	}
}

func TestABadFileCostsOnlyItsOwnRow(t *testing.T) {
	const lesson, right = "~~~rung implement\nlet f n = {{n + n}} in 0\n? f 2 => 4\n?? f 5 => 10\n~~~", "let f n = 2 * n in 0"
	for text, says := range map[string]string{
		"":                                 "is empty",
		"let f n = \n(n in 0":              "Line 2: ",
		"\x89PNG\x00":                      "another encoding",
		"let f n = n * n in 0":             "`f 5` gives `25`, not `10`",
		`let f n = error("TODO") + 1 in 0`: "Replace each",
		"letrec f n = 1 + f n in 0":        "a limit error",
		"let f n = while true do n := n * n in 0":                                         "huge numbers",
		"let f n = (for i = 1 to 20 do n := n * n; while true do (n * n) % (n + 1)) in 0": "huge numbers",
		`let f n = let s = "x" in while true do (s := s ++ s; print s) in 0`:              "a limit error",
		right + strings.Repeat(" ", 1<<20):                                                "larger than 1 MiB",
		`{"format": "rung-answers", "vers`:                                                "damaged",
		`{"format": "rung-backup", "version": 1}`:                                         "no file of answers",
		`{"format": "rung-answers", "version": 2, "answers": 0}`:                          "later version",
		strings.Repeat("(", 200_000):                                                      "nesting limit",
		`{"a":` + strings.Repeat("[", 100_000):                                            "damaged",
	} {
		grades := grade(t, lesson, right, text, "(* a comment *)\r\n"+right)
		if got := reasons(grades[1]); grades[1].Passed != 0 || !strings.Contains(got, says) || grades[0].Passed+grades[2].Passed != 2 {
			t.Errorf("%.60q: %s, between %v and %v", text, got, grades[0], grades[2])
		}
	}
}

func TestFilesHandedInByMistakeAreNamed(t *testing.T) {
	lesson := readFile(t, "../lesson/testdata/format-1.md")
	for file, says := range map[string]string{"week1-handout.md": "Save my answers", "Class.ZIP": "Unpack it"} {
		request := interp.Request{Command: "grade", Source: lesson, Submissions: []interp.Submission{{File: file, Text: lesson}}}
		if got := reasons(interp.Do(t.Context(), request).Grades[0]); !strings.Contains(got, says) {
			t.Errorf("%s: %s", file, got)
		}
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=1": "' =1", "＝1": "'＝1", "a;=1": "a;'=1",
		"007": "'007", "a\r\n=1": "a  =1", `O'Neil, "Jo"`: `O'Neil, "Jo"`, "山田-太郎": "山田-太郎", "": "",
	} {
		text := homework.CSV([]interp.Grade{{File: "=f", Name: name, Problem: "-p"}}, message.English)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || !cmp.Equal(rows[1], []string{"'=f", want, "0", "0", "'-p"}) {
			t.Errorf("%q: %v %q", name, err, rows)
		}
	}
}
