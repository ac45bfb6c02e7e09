// Package spelling finds the word that a mistyped one was meant to be.
package spelling

import (
	"strings"
	"unicode/utf8"
)

// longest bounds the work for absurd names; nobody mistypes one that long.
const longest = 64

// Nearest is the first of the candidates that are closest to word, or "" if none is close.
func Nearest(word string, candidates []string) string {
	if len(word) > longest {
		return ""
	}
	typed := []rune(strings.ToLower(word))
	// In a name of one or two letters, only a capital can be a slip: `y` is not a mistyped `x`.
	nearest, least := "", min(len(typed)/3, 3)+1
	for _, candidate := range candidates {
		if candidate == word || len(candidate) > longest {
			continue
		}
		if gap := utf8.RuneCountInString(candidate) - len(typed); max(gap, -gap) >= least {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(candidate))); d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// distance counts the letters added, dropped, changed or swapped between a and b.
func distance(a, b []rune) int {
	var rows [3][longest + 1]int
	for i := range len(a) + 1 {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			default:
				row[j] = 1 + min(above[j], row[j-1], above[j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], 1+twoAbove[j-2])
				}
			}
		}
	}
	return rows[len(a)%3][len(b)]
}
