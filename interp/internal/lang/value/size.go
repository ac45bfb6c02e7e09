package value

// Bytes is the size of a string's text or a large integer's digits, and 0 for any other value.
func Bytes(v Value) int {
	switch v := v.(type) {
	case Str:
		return len(v)
	case Big:
		return v.number.BitLen() / 8
	default:
		return 0
	}
}
