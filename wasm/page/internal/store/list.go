package store

// List gives, in order, the rest of each name that Put has kept and that starts with the prefix.
func (s *Store) List(prefix string) []string { return s.names(dataPrefix + prefix) }

// Remove forgets what Put kept under a name.
func (s *Store) Remove(name string) { s.set(dataPrefix+name, "") }
