package specialize

const trieBits = 2

// trie is a persistent map from numbers. The nil trie is empty.
type trie[T comparable] struct {
	key   int
	value T
	below [1 << trieBits]*trie[T]
}

func branchOf(key, level int) int { return key >> (level * trieBits) & (1<<trieBits - 1) }

// get returns the zero value for a key that is not there.
func (t *trie[T]) get(key int) (value T) {
	for level := 0; t != nil; level++ {
		if t.key == key {
			return t.value
		}
		t = t.below[branchOf(key, level)]
	}
	return value
}

func (t *trie[T]) with(key int, value T) *trie[T] {
	root := t
	link := &root
	for level := 0; *link != nil; level++ {
		copied := **link
		if *link = &copied; copied.key == key {
			copied.value = value
			return root
		}
		link = &copied.below[branchOf(key, level)]
	}
	*link = &trie[T]{key: key, value: value}
	return root
}

// changes visits the pairs of different values under the keys below a bound, and
// returns how many nodes it looked at. Both tries must come from one that had
// those keys, added in increasing order. It skips what they share.
func (t *trie[T]) changes(other *trie[T], bound int, visit func(mine, theirs T)) (cost int) {
	if t == other || t == nil || other == nil || t.key >= bound {
		return 0
	}
	if t.value != other.value {
		visit(t.value, other.value)
	}
	for i, below := range t.below {
		cost += below.changes(other.below[i], bound, visit)
	}
	return cost + 1
}
