package course

import (
	"slices"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/store"
)

var (
	example  = wire.Task{ID: "a", Kind: wire.TaskExample, Program: "1"}
	predict  = wire.Task{ID: "b", Kind: wire.TaskPredict, Program: "2"}
	evaluate = wire.Task{ID: "c", Kind: wire.TaskImplement, Program: "3"}
	lesson   = &wire.Lesson{Title: "T", Tasks: []wire.Task{example, predict, evaluate}}
)

func notebook(saved store.Memory) Notebook { return Notebook{store.New(saved, store.Memory{})} }

func typed(program string) func(*Answer) { return func(a *Answer) { a.Program = program } }

func TestNeighboursCrossParts(t *testing.T) {
	contents := ReadContents("one: a b\r\ntwo: c\n")
	got := []string{contents.Beside("b", 1), contents.Beside("b", -1), contents.Beside("a", -1), contents.Beside("c", 1), contents.Beside("x", 1)}
	if !slices.Equal(got, []string{"c", "a", "", "", ""}) {
		t.Errorf("got %q", got)
	}
}

func TestRecordsOfVersion1AreRead(t *testing.T) {
	n := notebook(store.Memory{
		"rung:data:answer.b":    `{"version":1,"value":{"program":"2","result":"8","output":"1"}}`,
		"rung:data:solved.b":    `{"version":1,"value":true}`,
		"rung:data:probes.c":    `{"version":1,"value":["1","2"]}`,
		"rung:data:student":     `{"version":1,"value":"Ana"}`,
		"rung:data:answer.c":    `damaged`,
		"rung:data:lesson.x.md": `{"version":1,"value":"# X"}`,
	})
	if got := n.Answer(predict); got != (Answer{"2", "8", "1"}) {
		t.Errorf("the answer is %+v", got)
	}
	if got := n.Answer(evaluate); got != (Answer{Program: "3"}) {
		t.Errorf("a damaged answer reads as %+v", got)
	}
	if solved, exercises := n.Progress(lesson); solved != 1 || exercises != 2 {
		t.Errorf("%d of %d are solved", solved, exercises)
	}
	if !slices.Equal(n.Probes(evaluate), []string{"1", "2"}) || n.Student() != "Ana" {
		t.Errorf("the probes are %q, and the student is %q", n.Probes(evaluate), n.Student())
	}
	if text, _ := n.File("x.md"); text != "# X" || !slices.Equal(n.Files(), []string{"x.md"}) {
		t.Errorf("the files are %q, and x.md is %q", n.Files(), text)
	}
}

func TestAnEmptiedProgramIsKept(t *testing.T) {
	n := notebook(store.Memory{})
	n.Change(evaluate, typed(""))
	if got := n.Answer(evaluate); got.Program != "" {
		t.Errorf("got %+v", got)
	}
}

func TestImportMergesProgress(t *testing.T) {
	home, school := notebook(store.Memory{}), notebook(store.Memory{})
	home.Change(evaluate, typed("at home"))
	home.Solve(evaluate)
	home.KeepFile("x.md", "# X")
	school.Change(evaluate, typed("at school"))
	school.Solve(predict)
	if _, err := school.Store.Import(home.Store.Export()); err != nil {
		t.Fatal(err)
	}
	solved, _ := school.Progress(lesson)
	if solved != 2 || school.Answer(evaluate).Program != "at school" || len(school.Files()) != 1 {
		t.Errorf("%d solved, the answer %+v, the files %q", solved, school.Answer(evaluate), school.Files())
	}
}

func TestTwoTabsKeepEachOthersFields(t *testing.T) {
	shared := store.Memory{}
	one, other := notebook(shared), notebook(shared)
	one.Change(predict, func(a *Answer) { a.Result = "8" })
	other.Change(predict, func(a *Answer) { a.Output = "1" })
	if got := one.Answer(predict); got != (Answer{"2", "8", "1"}) {
		t.Errorf("the answer is %+v", got)
	}
}

func TestOnlyAnsweredExercisesAreHandedIn(t *testing.T) {
	n := notebook(store.Memory{})
	n.Change(example, typed("edited"))
	n.Change(evaluate, typed("mine"))
	n.Solve(predict)
	got := n.HandIn("Ana", lesson).Answers
	if len(got) != 1 || got[0].Exercise != 2 || got[0].Task != "c" || got[0].Program != "mine" {
		t.Errorf("got %+v", got)
	}
	if handout := (&wire.Lesson{Handout: true}); !n.Done(handout, evaluate) || n.Done(handout, predict) {
		t.Error("a handout counts what is solved, not what is answered")
	}
}

func TestALinkReplacesNoFile(t *testing.T) {
	n := notebook(store.Memory{})
	n.KeepFile("x.md", "mine")
	got := []string{n.AddFile("x.md", "linked"), n.AddFile("x.md", "linked"), n.AddFile("x.md", "mine")}
	if text, _ := n.File("x.md"); text != "mine" || !slices.Equal(got, []string{"x-2.md", "x-2.md", "x.md"}) {
		t.Errorf("x.md is %q, and the names are %q", text, got)
	}
}
