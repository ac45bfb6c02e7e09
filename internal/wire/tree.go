package wire

// Tree is a derivation: the tree of an evaluator's own calls.
type Tree struct{}
