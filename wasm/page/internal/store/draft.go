package store

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/rung/rung/wasm/page/internal/program"
)

// Draft is a named program. One that has no ID is not stored yet.
type Draft struct {
	ID      string `json:"-"`
	Version int    `json:"version"`
	Name    string `json:"name"`
	program.Program
	// Saved is in milliseconds since 1970.
	Saved int64 `json:"saved"`

	// seen is what the store held when this tab last read or wrote the draft.
	seen string
}

// Draft reads one draft. It reports false if that is missing, damaged or of a later version.
func (s *Store) Draft(id string) (Draft, bool) {
	draft := Draft{ID: id, seen: s.get(draftPrefix + id)}
	if json.Unmarshal([]byte(draft.seen), &draft) != nil || draft.Version != version {
		return Draft{}, false
	}
	return draft, true
}

// Drafts lists the drafts, the last saved first.
func (s *Store) Drafts() []Draft {
	var drafts []Draft
	for _, id := range s.names(draftPrefix) {
		if draft, ok := s.Draft(id); ok {
			drafts = append(drafts, draft)
		}
	}
	slices.SortFunc(drafts, LatestFirst)
	return drafts
}

// LatestFirst is the order of Drafts.
func LatestFirst(a, b Draft) int {
	return cmp.Or(cmp.Compare(b.Saved, a.Saved), cmp.Compare(a.ID, b.ID))
}

// Overtaken reports whether another tab has changed the draft since this one read or wrote it.
func (s *Store) Overtaken(draft Draft) bool {
	stored := s.get(draftPrefix + draft.ID)
	return draft.ID != "" && stored != "" && stored != draft.seen
}

// Save stores a draft. One that is new, or was overtaken, gets an ID and a
// name that no other has, so that saving never destroys anyone's work.
func (s *Store) Save(draft *Draft) {
	draft.Saved = time.Now().UnixMilli()
	s.Keep(draft)
}

// Keep is Save for a draft that was not edited: it keeps its time.
func (s *Store) Keep(draft *Draft) {
	if draft.ID == "" || s.Overtaken(*draft) {
		draft.ID, draft.Name = strconv.FormatUint(rand.Uint64(), 36), s.freeName(draft.Name)
	}
	draft.Version = version
	draft.seen = encode(draft)
	s.set(draftPrefix+draft.ID, draft.seen)
}

func (s *Store) freeName(wanted string) string {
	taken := map[string]bool{}
	for _, draft := range s.Drafts() {
		taken[draft.Name] = true
	}
	name := wanted
	for n := 2; taken[name]; n++ {
		name = wanted + " (" + strconv.Itoa(n) + ")"
	}
	return name
}

// Delete removes a draft.
func (s *Store) Delete(id string) { s.set(draftPrefix+id, "") }

// SetCurrent names the draft that a new tab opens.
func (s *Store) SetCurrent(id string) {
	_ = s.shared.Set(currentKey, id) // without it the page opens on the draft saved last
}

// SetShown names the draft that this tab shows, or none. A reload may come before the browser
// has recorded a new address, and then this is how the start-up script knows of the draft.
func (s *Store) SetShown(id string) { _ = s.tab.Set(shownKey, id) }
