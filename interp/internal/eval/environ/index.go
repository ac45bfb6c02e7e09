package environ

import (
	"hash/maphash"
	"slices"
)

// One environment in indexEvery can have an index.
const indexEvery = 32

const (
	bitsPerLevel = 2
	branches     = 1 << bitsPerLevel
)

var seed = maphash.MakeSeed()

// index finds the innermost binding of each name. It is a search tree on the
// bits of the name's hash, which shares its nodes with the indexes further out.
type index[T any] struct {
	binding *Env[T]
	below   [branches]*index[T]
}

// indexed is e's index, built from the nearest one outside it when first needed.
func (e *Env[T]) indexed() *index[T] {
	var missing []*Env[T]
	var built *index[T]
	for at := e; at != nil; at = at.outer {
		if built = at.index; built != nil {
			break
		}
		missing = append(missing, at)
	}
	for _, at := range slices.Backward(missing) {
		built = built.with(at, maphash.String(seed, at.name))
		if at.length%indexEvery == 0 {
			at.index = built
		}
	}
	return built
}

func (x *index[T]) with(binding *Env[T], hash uint64) *index[T] {
	if x == nil {
		return &index[T]{binding: binding}
	}
	changed := *x
	if x.binding.name == binding.name {
		changed.binding = binding
	} else {
		changed.below[hash%branches] = x.below[hash%branches].with(binding, hash>>bitsPerLevel)
	}
	return &changed
}

func (x *index[T]) find(name string) *Env[T] {
	for hash := maphash.String(seed, name); x != nil; hash >>= bitsPerLevel {
		if x.binding.name == name {
			return x.binding
		}
		x = x.below[hash%branches]
	}
	return nil
}
