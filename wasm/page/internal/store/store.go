// Package store keeps drafts, settings and the views' data in the browser's storage.
// Each has a key of its own, so that two tabs seldom write the same one.
package store

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

const (
	settingsKey = "rung:settings"
	currentKey  = "rung:current"
	shownKey    = "rung:shown"
	draftPrefix = "rung:draft:"
	dataPrefix  = "rung:data:"
	// version is that of drafts, settings and backups.
	version = 1
)

// Backend is a store of strings. The empty string stands for no value.
type Backend interface {
	Get(key string) string
	Set(key, value string) error
	Keys() []string
}

// Memory is a Backend that forgets.
type Memory map[string]string

// Get implements Backend.
func (m Memory) Get(key string) string { return m[key] }

// Keys implements Backend.
func (m Memory) Keys() []string { return slices.Collect(maps.Keys(m)) }

// Set implements Backend.
func (m Memory) Set(key, value string) error {
	m[key] = value
	return nil
}

// Store keeps working when its backend is full or forbidden: what it cannot write, it holds in memory.
type Store struct {
	// OnTrouble hears when something first cannot be written, and when all has been again.
	OnTrouble func(failing bool)
	// OnWork hears of each change to the drafts or the views' data.
	OnWork func()

	shared, tab Backend
	unwritten   Memory
}

// New returns a store over one backend that all tabs share, and one that is this tab's own.
func New(shared, tab Backend) *Store {
	return &Store{shared: shared, tab: tab, unwritten: Memory{}}
}

// Failing reports whether something is held only in memory.
func (s *Store) Failing() bool { return len(s.unwritten) > 0 }

func (s *Store) get(key string) string {
	if value, ok := s.unwritten[key]; ok {
		return value
	}
	return s.shared.Get(key)
}

func (s *Store) set(key, value string) {
	wasFailing := s.Failing()
	s.unwritten[key] = value
	// All are tried again, as a deletion may have made room. Deletions go first.
	for _, deletions := range []bool{true, false} {
		for key, value := range s.unwritten {
			if (value == "") == deletions && (s.shared.Set(key, value) == nil || deletions) {
				delete(s.unwritten, key)
			}
		}
	}
	if s.Failing() != wasFailing && s.OnTrouble != nil {
		s.OnTrouble(s.Failing())
	}
	if key != settingsKey && s.OnWork != nil {
		s.OnWork()
	}
}

// names lists, in order, what follows the prefix in the keys that have it.
func (s *Store) names(prefix string) []string {
	var names []string
	for _, key := range append(s.shared.Keys(), s.unwritten.Keys()...) {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func encode(plainData any) string {
	text, err := json.Marshal(plainData)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Settings are the user's choices for the interface. An empty one follows the browser.
type Settings struct {
	Version   int    `json:"version"`
	UI        string `json:"ui,omitempty"`
	Theme     string `json:"theme,omitempty"`
	Projector bool   `json:"projector,omitempty"`
	// EditorShare is the editor's share of the width, in per cent.
	EditorShare int `json:"editorShare,omitempty"`
}

// Settings reads the stored settings. Damaged ones are the defaults.
func (s *Store) Settings() (settings Settings) {
	_ = json.Unmarshal([]byte(s.get(settingsKey)), &settings)
	return settings
}

// ChangeSettings edits the stored settings, which the page's start-up script reads.
func (s *Store) ChangeSettings(change func(*Settings)) {
	settings := s.Settings()
	settings.Version = version
	change(&settings)
	s.set(settingsKey, encode(settings))
}

// record is a view's data.
type record struct {
	Version int             `json:"version"`
	Value   json.RawMessage `json:"value"`
}

// Put keeps a view's data, as JSON, under a name. It goes into backups; an
// import adds the names that are missing and leaves the others.
func (s *Store) Put(name string, version int, value any) {
	s.set(dataPrefix+name, encode(record{version, json.RawMessage(encode(value))}))
}

// Get reads what Put kept. It reports false if that is missing, damaged or of another version.
func (s *Store) Get(name string, version int, into any) bool {
	stored, ok := s.record(name)
	return ok && stored.Version == version && json.Unmarshal(stored.Value, into) == nil
}

func (s *Store) record(name string) (stored record, ok bool) {
	err := json.Unmarshal([]byte(s.get(dataPrefix+name)), &stored)
	return stored, err == nil
}
