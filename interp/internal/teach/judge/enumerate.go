package judge

import "strings"

// smallPrograms lists every program of one form, then of two, and so on, while they number no more than most.
// They are made of two names, three numbers and two strings. complete is the last size that is listed.
func smallPrograms(l language, most int) (programs []*term, complete int) {
	const largest = 9
	bySize := [][]*term{nil}
	for size := 1; size <= largest; size++ {
		var level []*term
		for _, head := range heads(l) {
			combine(head.parts, size-1, bySize, nil, func(parts []*term) bool {
				whole := head.term
				whole.parts = parts
				level = append(level, made(whole))
				return len(programs)+len(level) <= most
			})
		}
		if size > 1 && len(programs)+len(level) > most {
			break
		}
		programs, bySize, complete = append(programs, level...), append(bySize, level), size
	}
	return programs, complete
}

// head is a term that still lacks so many parts.
type head struct {
	term
	parts int
}

func heads(l language) (all []head) {
	for f := range l.all() {
		parts := strings.Count(forms[f].fields, "e")
		vary := func(count int, variant func(i int) head) {
			for i := range count {
				one := variant(i)
				one.form = f
				all = append(all, one)
			}
		}
		switch first, _, _ := strings.Cut(forms[f].fields, "e"); first {
		case "i":
			least := parts // An index starts at 1.
			vary(3-least, func(i int) head { return head{term{number: least + i}, parts} })
		case "b":
			vary(2, func(i int) head { return head{term{number: 1 - i}, 0} })
		case "s":
			vary(2, func(i int) head { return head{term{name: strings.Repeat("a", i)}, 0} })
		case "x":
			vary(2, func(i int) head { return head{term{name: plainNames[i]}, parts} })
		case "l":
			vary(3, func(i int) head { return head{parts: i} })
		case "r":
			vary(1, func(int) head { return head{term{names: plainNames[:1]}, 2} })
		default:
			vary(1, func(int) head { return head{parts: parts} })
		}
	}
	return all
}

// combine yields each way to add so many parts to those before, with a size in all. It reports whether to go on.
func combine(count, size int, bySize [][]*term, before []*term, yield func([]*term) bool) bool {
	if count == 0 {
		return size != 0 || yield(before)
	}
	for first := 1; first <= size-count+1; first++ {
		if count == 1 && first != size {
			continue
		}
		for _, part := range bySize[first] {
			if !combine(count-1, size-first, bySize, append(before[:len(before):len(before)], part), yield) {
				return false
			}
		}
	}
	return true
}
