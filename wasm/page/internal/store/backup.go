package store

import (
	"encoding/json"
	"errors"
	"slices"
)

const backupFormat = "rung-backup"

// The ways in which a backup can be wrong.
var (
	ErrNotBackup   = errors.New("the file is not a backup of Rung")
	ErrNewerBackup = errors.New("the backup is of a later format")
)

type backup struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Drafts  []Draft           `json:"drafts"`
	Data    map[string]record `json:"data"`
}

// Export writes all drafts and all the views' data as one JSON text.
func (s *Store) Export() string {
	all := backup{Format: backupFormat, Version: version, Drafts: s.Drafts(), Data: map[string]record{}}
	for _, name := range s.names(dataPrefix) {
		if stored, ok := s.record(name); ok {
			all.Data[name] = stored
		}
	}
	return encode(all)
}

// Import adds what a backup has and the store lacks, and counts the drafts that it added.
func (s *Store) Import(text string) (added int, err error) {
	var all backup
	err = json.Unmarshal([]byte(text), &all)
	switch {
	case all.Format == backupFormat && all.Version > version:
		return 0, ErrNewerBackup
	case err != nil || all.Format != backupFormat:
		return 0, ErrNotBackup
	}
	present := s.Drafts()
	for _, draft := range all.Drafts {
		if !slices.ContainsFunc(present, draft.isKeptAs) {
			s.Keep(&draft)
			added++
		}
	}
	for name, imported := range all.Data {
		if _, ok := s.record(name); !ok {
			s.set(dataPrefix+name, encode(imported))
		}
	}
	return added, nil
}

// isKeptAs allows for an earlier import, which may have numbered the name but kept the time.
func (d Draft) isKeptAs(other Draft) bool {
	return d.Program == other.Program && (d.Name == other.Name || d.Saved == other.Saved)
}
