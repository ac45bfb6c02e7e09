package lesson_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

var update = flag.Bool("update", false, "copy the English lessons' blocks of code into their translations")

const courseDir = "../../../../site/lessons"

var codeBlock = regexp.MustCompile("(?ms)^```.*?^```$")

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func lessonPath(language message.Language, name string) string {
	return filepath.Join(courseDir, string(language), name+".md")
}

func courseNames(t testing.TB) (names []string) {
	t.Helper()
	for line := range strings.Lines(readFile(t, filepath.Join(courseDir, "contents.txt"))) {
		_, lessons, _ := strings.Cut(line, ":")
		names = append(names, strings.Fields(lessons)...)
	}
	return names
}

func TestContentsListEveryLessonAndEveryRung(t *testing.T) {
	names := courseNames(t)
	for _, language := range message.Languages {
		var want []string
		for _, name := range names {
			want = append(want, lessonPath(language, name))
		}
		slices.Sort(want)
		if got, _ := filepath.Glob(lessonPath(language, "*")); !slices.Equal(got, want) {
			t.Errorf("the files are\n%v\nand the contents list\n%v", got, want)
		}
	}
	for _, rung := range rungs.Names() {
		if !slices.Contains(names, rung) {
			t.Errorf("%s has no lesson", rung)
		}
	}
}

// The English lesson is the source of every program.
func TestTranslationsHaveTheEnglishCode(t *testing.T) {
	for _, name := range courseNames(t) {
		english := codeBlock.FindAllString(readFile(t, lessonPath(message.English, name)), -1)
		for _, language := range message.Languages[1:] {
			path := lessonPath(language, name)
			text := readFile(t, path)
			switch blocks := codeBlock.FindAllString(text, -1); {
			case len(blocks) != len(english):
				t.Errorf("%s has %d blocks of code, and the English has %d", path, len(blocks), len(english))
			case *update:
				rewriteBlocks(t, path, text, english)
			case !slices.Equal(blocks, english):
				t.Errorf("%s has other code than the English; -update copies it", path)
			}
		}
	}
}

func rewriteBlocks(t *testing.T, path, text string, blocks []string) {
	t.Helper()
	next := -1
	text = codeBlock.ReplaceAllStringFunc(text, func(string) string {
		next++
		return blocks[next]
	})
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// outline lists a lesson's blocks, without what is inside its sentences.
func outline(lesson *wire.Lesson) (kinds []wire.ProseKind) {
	inline := []wire.ProseKind{wire.ProseText, wire.ProseCode, wire.ProseEmphasis, wire.ProseStrong}
	for _, node := range lesson.Nodes {
		if !slices.Contains(inline, node.Kind) {
			kinds = append(kinds, node.Kind)
		}
	}
	return kinds
}

func TestTranslationsAreWhole(t *testing.T) {
	for _, name := range courseNames(t) {
		english := open(t, readFile(t, lessonPath(message.English, name)))
		for _, language := range message.Languages {
			path := lessonPath(language, name)
			lesson := open(t, readFile(t, path))
			if lesson.Language != string(language) || lesson.Title == "" || lesson.Problems != nil {
				t.Errorf("%s: language %q, title %q, problems %v", path, lesson.Language, lesson.Title, lesson.Problems)
			}
			if !slices.Equal(outline(lesson), outline(english)) {
				t.Errorf("%s has the blocks\n%v\nand the English has\n%v", path, outline(lesson), outline(english))
			}
			for _, node := range lesson.Nodes {
				if node.Kind != wire.ProseText {
					continue
				}
				if strings.ContainsAny(node.Text, "*`") {
					t.Errorf("%s shows Markdown's marks in %q", path, node.Text)
				}
				same := func(n wire.LessonNode) bool { return n.Text == node.Text }
				if language != message.English && len(node.Text) > 40 && slices.ContainsFunc(english.Nodes, same) {
					t.Errorf("%s leaves %q in English", path, node.Text)
				}
			}
		}
	}
}

// Translations have the same code, so checking the English checks them.
func TestCoursePassesCheck(t *testing.T) {
	for _, name := range courseNames(t) {
		t.Run(name, func(t *testing.T) {
			text := readFile(t, lessonPath(message.English, name))
			checked := check(t, text)
			for _, problem := range append(checked.Problems, checked.Warnings...) {
				t.Errorf("%s.md:%d: %s", name, problem.Line, problem.Message)
			}
			lesson := open(t, text)
			exercises := 0
			for _, task := range lesson.Tasks {
				if task.Solution == nil {
					continue
				}
				if exercises++; task.Kind == wire.TaskInterpret {
					continue // the check has just judged it
				}
				if verdict := judge(t, text, *task.Solution); !verdict.Right {
					t.Errorf("line %d: the solution is judged wrong: %s", task.Line, message.Join(verdict.Reason))
				}
			}
			reasons := len(slices.DeleteFunc(outline(lesson), func(kind wire.ProseKind) bool { return kind != wire.ProseReason }))
			if exercises < 2 || exercises > 4 || reasons != exercises {
				t.Errorf("%d exercises, with %d reasons", exercises, reasons)
			}
		})
	}
}

// Students' answers and progress are stored under these ids. The file has each task of the first
// release, with the model answer of each exercise, which a student may have saved.
func TestCourseKeepsItsReleasedIDs(t *testing.T) {
	var released map[string][]wire.Attempt
	if err := json.Unmarshal([]byte(readFile(t, "testdata/course-1.json")), &released); err != nil || len(released) != 28 {
		t.Fatal(len(released), err)
	}
	for name, attempts := range released {
		for _, language := range message.Languages {
			text := readFile(t, lessonPath(language, name))
			tasks := open(t, text).Tasks
			for _, attempt := range attempts {
				if !slices.ContainsFunc(tasks, func(task wire.Task) bool { return task.ID == attempt.Task }) {
					t.Errorf("%s has lost %s; a block that changes keeps it with id=", lessonPath(language, name), attempt.Task)
				} else if language == message.English && attempt.Program+attempt.Answer != "" && !judge(t, text, attempt).Right {
					t.Errorf("%s no longer accepts the released answer to %s", name, attempt.Task)
				}
			}
		}
	}
}

func TestCourseRefusesWrongInterpreters(t *testing.T) {
	for _, c := range []struct{ lesson, right, wrong, says string }{
		{"env", "Var x -> env x", `Var x -> env "x"`, "A hidden test fails."},
		{"callcc", "eval a env (env x)", "env x (eval a env (λv. v))", "A hidden test fails."},
		{"control", "let [v, m2] = eval body m1 in eval e m2", "eval e (m1 + 1)", "A hidden test fails."},
		{"mem", "eval b env m1\n", "eval b env m\n", "and `mem` gives"},
		{"lexmem", "allocate m1", "allocate m", "and `lexmem`"},
		{"cont", "eval a env m (λ(_, m1). eval b env m1 k)", "k (eval b env m id)", "and `cont`"},
		{"name", "eval delayed saved", "eval delayed env", "and `name`"},
		{"need", "(v, store m1 address v)", "(v, m1)", "and `need` prints"},
		{"order", "force (add v1 v2) k", "k (add v1 v2)", "and `lex` fails"},
		{"order", "force (lookupEnv env x) k", "k (lookupEnv env x)", "and `lex` fails"},
		{"machine", "eval body (extendEnv env x v) k", "apply k (eval body (extendEnv env x v) Done)", "not a tail call"},
	} {
		text := readFile(t, lessonPath(message.English, c.lesson))
		tasks := open(t, text).Tasks
		i := slices.IndexFunc(tasks, func(task wire.Task) bool {
			return task.Solution != nil && strings.Contains(task.Solution.Program, c.right)
		})
		attempt := *tasks[i].Solution
		attempt.Program = strings.Replace(attempt.Program, c.right, c.wrong, 1)
		if verdict := judge(t, text, attempt); verdict.Right || !strings.Contains(message.Join(verdict.Reason), c.says) {
			t.Errorf("%s with %s: %s", c.lesson, c.wrong, message.Join(verdict.Reason))
		}
	}
}
