package store

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/wasm/page/internal/program"
)

func newDraft(name, text string) *Draft {
	return &Draft{Name: name, Program: program.Program{Text: text}}
}

func expectTexts(t *testing.T, s *Store, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for _, draft := range s.Drafts() {
		got[draft.Name] += draft.Text
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestVersionOneIsRead(t *testing.T) {
	s := New(Memory{
		"rung:draft:a":  `{"version":1,"name":"lazy","text":"1","lang":"full","scope":"dynamic","strategy":"need","saved":5}`,
		"rung:draft:b":  `{"version":2,"name":"of a later release","text":"2"}`,
		"rung:draft:c":  `{"version":1,"name":"dam`,
		"rung:data:n":   `{"version":3,"value":7}`,
		"rung:settings": `{"version":1,"ui":"ja","theme":"dark","projector":true}`,
		"another-site":  "x",
	}, Memory{})
	expectTexts(t, s, map[string]string{"lazy": "1"})
	if draft, _ := s.Draft("a"); draft.Semantics() != "dynamic/need" {
		t.Errorf("the semantics is %s", draft.Semantics())
	}
	var n int
	if s.Get("n", 2, &n) || !s.Get("n", 3, &n) || n != 7 {
		t.Errorf("the data reads as %d, or under the wrong version", n)
	}
	s.ChangeSettings(func(got *Settings) {
		if want := (Settings{Version: 1, UI: "ja", Theme: "dark", Projector: true}); *got != want {
			t.Errorf("the settings are %+v", *got)
		}
	})
}

func TestANewDraftNeverReplacesOne(t *testing.T) {
	s := New(Memory{}, Memory{})
	first := newDraft("a", "1")
	s.Save(first)
	s.Save(newDraft("a", "2"))
	first.Text = "3"
	s.Save(first)
	expectTexts(t, s, map[string]string{"a": "3", "a (2)": "2"})
}

func TestTwoTabsKeepBothTexts(t *testing.T) {
	shared := Memory{}
	left, right := New(shared, Memory{}), New(shared, Memory{})
	mine := newDraft("a", "1")
	left.Save(mine)
	theirs, _ := right.Draft(mine.ID)
	mine.Text, theirs.Text = "left", "right"
	right.Save(&theirs)
	left.Save(mine)
	expectTexts(t, right, map[string]string{"a": "right", "a (2)": "left"})
}

// small is a backend with room for one key.
type small struct{ Memory }

func (s small) Set(key, value string) error {
	switch {
	case value == "":
		delete(s.Memory, key)
	case len(s.Memory) > 0 && s.Memory[key] == "":
		return errors.New("full")
	default:
		s.Memory[key] = value
	}
	return nil
}

func TestAFullStoreKeepsWorkingAndRecovers(t *testing.T) {
	backend := small{Memory{}}
	s := New(backend, Memory{})
	var heard []bool
	s.OnTrouble = func(failing bool) { heard = append(heard, failing) }
	first := newDraft("a", "1")
	s.Save(first)
	s.Save(newDraft("b", "2"))
	expectTexts(t, s, map[string]string{"a": "1", "b": "2"})
	s.Delete(first.ID)
	expectTexts(t, New(backend, Memory{}), map[string]string{"b": "2"})
	if !slices.Equal(heard, []bool{true, false}) {
		t.Errorf("the page heard %v", heard)
	}
}

func TestImportAddsAndNeverReplaces(t *testing.T) {
	sample, err := os.ReadFile("testdata/backup-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	s := New(Memory{}, Memory{})
	s.Save(newDraft("sum", "mine"))
	for _, want := range []int{2, 0} {
		if added, err := s.Import(string(sample)); added != want || err != nil {
			t.Errorf("added %d, %v; want %d", added, err, want)
		}
	}
	elsewhere := New(Memory{}, Memory{})
	if _, err := elsewhere.Import(s.Export()); err != nil {
		t.Fatal(err)
	}
	expectTexts(t, elsewhere, map[string]string{"sum": "mine", "sum (2)": "1 + 2", "lazy": "λx. x"})
	if solved := false; !elsewhere.Get("solved/scope", 1, &solved) || !solved {
		t.Error("the progress was lost")
	}
}

func TestImportRefuses(t *testing.T) {
	for text, want := range map[string]error{
		"":                                     ErrNotBackup,
		"[1]":                                  ErrNotBackup,
		`{"drafts":[]}`:                        ErrNotBackup,
		`{"format":"rung-backup","drafts":7}`:  ErrNotBackup,
		`{"format":"rung-backup","version":2}`: ErrNewerBackup,
	} {
		if _, err := New(Memory{}, Memory{}).Import(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}
