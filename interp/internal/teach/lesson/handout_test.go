package lesson_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

// handOut makes a lesson's handout, and holds it to the teacher's copy: a student sees the same tasks in both.
func handOut(t *testing.T, text string) string {
	t.Helper()
	response := do(t, interp.Request{Command: "handout", Source: text})
	if response.Program == nil {
		t.Fatal(response.Error)
	}
	teachers, students := open(t, text), open(t, *response.Program)
	for i := range teachers.Tasks {
		teachers.Tasks[i].Solution, teachers.Tasks[i].HiddenTests = nil, 0
	}
	ignoreLines := cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() == ".Line" }, cmp.Ignore())
	if diff := cmp.Diff(teachers.Tasks, students.Tasks, ignoreLines); diff != "" || !students.Handout || students.Problems != nil {
		t.Errorf("%s\n%v\n%s", *response.Program, students.Problems, diff)
	}
	return *response.Program
}

func TestHandoutsOfTheCourseLackOnlyTheReasons(t *testing.T) {
	for _, name := range courseNames(t) {
		text := readFile(t, lessonPath(message.Japanese, name))
		if strings.Contains(text, "rung interpret") && name != "order" {
			continue // each handout would judge its model again
		}
		nodes := open(t, text).Nodes
		for i, node := range nodes {
			if node.Kind == wire.ProseReason {
				nodes[i].Parent = -2
			}
		}
		if diff := cmp.Diff(sketch(nodes, -1), sketch(open(t, handOut(t, text)).Nodes, -1)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// The sample is a handout as it was released, and is never edited.
func TestSampleOfFormat2(t *testing.T) {
	sample := readFile(t, "testdata/format-2.md")
	if diff := cmp.Diff(open(t, handOut(t, readFile(t, samplePath))), open(t, sample)); diff != "" {
		t.Error(diff)
	}
	if problems := check(t, sample).Problems; problems != nil {
		t.Error(problems)
	}
}

func TestHandoutKeepsNoSecret(t *testing.T) {
	exercises := []string{
		"Shown.\n" + fenced("predict", "\"SEC\" ++ \"RET\"\n=> lexical/need: \"SECRET\"") + "> SECRET\nSECRET <!-- SECRET -->\n>\n> - [SECRET][r]\n",
		fenced("implement", "let f = {{\"SECRET\" -- SECRET\n}} in\n\n  f\n? f\n  == 1 => false\n?? f => \"SECRET\""),
		fenced("implement", "let f = \"SECRET\" in f\n?? f => \"SECRET\""),
		fenced("distinguish lex dyn", "let x = 1 in let SECRET = λ_. x in let x = 2 in SECRET 0") + "\n<!-- SECRET -->\n\n> SECRET\n",
		fenced("identify lex name", "(λSECRET. 1) (print 2)\n=> name"),
		"Shown <!-- SECRET\nSECRET --> too.\n\n<!--\nSECRET\n\n" + fenced("predict", "1\n=> 1") + "-->\n",
		"| a |\n|---|\n| <!-- SECRET --> b | <!-- SECRET -->\n\n[//]: # (SECRET)\n[comment]: <> \"SECRET\nSECRET\"\n\n[Shown][s]\n",
	}
	const settings, definitions = "---\nlanguage: es\nanswers: SECRET\n---\n", "\n[r]: SECRET.md\n[s]: shown.md\n"
	for _, nest := range [][2]string{{"", ""}, {"1. ", "   "}, {"> ", "> "}, {"- > ", "  > "}} {
		for _, exercise := range exercises {
			text := settings + "# T\n\n" + nest[0] + strings.ReplaceAll(strings.TrimSpace(exercise), "\n", "\n"+nest[1]) + "\n" + definitions
			handout := handOut(t, text)
			if strings.Contains(handout, "SECRET") || strings.Count(handout, "Shown") != strings.Count(text, "Shown") ||
				strings.Contains(text, "[s]\n") && !strings.Contains(handout, "shown.md") || open(t, handout).Language != "es" {
				t.Errorf("%s\nbecomes\n%s", text, handout)
			}
		}
	}
}

func TestHandoutRecordsWhatItCannotJudge(t *testing.T) {
	text := handOut(t, readFile(t, samplePath))
	for _, task := range open(t, readFile(t, samplePath)).Tasks[6:] {
		verdict := judge(t, text, *task.Solution)
		judged := task.Kind == wire.TaskDistinguish || task.Kind == wire.TaskImplement
		if verdict.Judged != judged || verdict.Right != judged || judged == (verdict.Runs == nil) {
			t.Errorf("%s: %+v", task.Kind, verdict)
		}
	}
}

func TestHandoutWarnsAndRefuses(t *testing.T) {
	sample := readFile(t, samplePath)
	var session interp.Session
	for range 2 { // The second time, the session has the lesson already.
		warnings := session.Do(t.Context(), interp.Request{Command: "handout", Source: sample}).Lesson.Warnings
		if len(warnings) != 1 || !strings.Contains(warnings[0].Message, "can see it") {
			t.Errorf("the warnings are %v", warnings)
		}
	}
	for text, says := range map[string]string{
		fenced("predict lexx", "1\n=> 1"):   "does not fit",
		"~~~rung,predict\n1\n=> 1\n~~~":     "never run",
		"What is it? <!-- 2\n\n-->":         "has no `-->`",
		readFile(t, "testdata/format-2.md"): "is a handout",
	} {
		response := interp.Do(t.Context(), interp.Request{Command: "handout", Source: text})
		if response.Program != nil || !strings.Contains(response.Error.Message, says) {
			t.Errorf("%s: %v", text, response.Error)
		}
	}
}
