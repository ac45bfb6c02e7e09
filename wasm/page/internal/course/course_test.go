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
	tasks    = []wire.Task{example, predict, evaluate}
)

func notebook(saved store.Memory) Notebook { return Notebook{store.New(saved, store.Memory{})} }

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
		"rung:data:answer.c":    `damaged`,
		"rung:data:lesson.x.md": `{"version":1,"value":"# X"}`,
	})
	if got := n.Answer(predict); got != (Answer{"2", "8", "1"}) {
		t.Errorf("the answer is %+v", got)
	}
	if got := n.Answer(evaluate); got != (Answer{Program: "3"}) {
		t.Errorf("a damaged answer reads as %+v", got)
	}
	if solved, exercises := n.Progress(tasks); solved != 1 || exercises != 2 {
		t.Errorf("%d of %d are solved", solved, exercises)
	}
	if text, _ := n.File("x.md"); text != "# X" || !slices.Equal(n.Files(), []string{"x.md"}) {
		t.Errorf("the files are %q, and x.md is %q", n.Files(), text)
	}
}

func TestAnEmptiedProgramIsKept(t *testing.T) {
	n := notebook(store.Memory{})
	n.Write(evaluate, Answer{})
	if got := n.Answer(evaluate); got.Program != "" {
		t.Errorf("got %+v", got)
	}
}

func TestImportMergesProgress(t *testing.T) {
	home, school := notebook(store.Memory{}), notebook(store.Memory{})
	home.Write(evaluate, Answer{Program: "at home"})
	home.Solve(evaluate)
	home.KeepFile("x.md", "# X")
	school.Write(evaluate, Answer{Program: "at school"})
	school.Solve(predict)
	if _, err := school.Store.Import(home.Store.Export()); err != nil {
		t.Fatal(err)
	}
	solved, _ := school.Progress(tasks)
	if solved != 2 || school.Answer(evaluate).Program != "at school" || len(school.Files()) != 1 {
		t.Errorf("%d solved, the answer %+v, the files %q", solved, school.Answer(evaluate), school.Files())
	}
}
