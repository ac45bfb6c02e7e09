package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rung/rung/internal/wire"
)

// Needed lists the definitions that it takes to read the chosen call, nearest first, and no more than most.
func (o *Outline) Needed(most int) (needed []wire.Definition) {
	chosen := o.Nodes[o.Chosen]
	for texts := []string{chosen.Given + " " + chosen.Result}; len(texts) > 0; texts = texts[1:] {
		for word := range strings.FieldsFuncSeq(texts[0], separatesNames) {
			i := slices.IndexFunc(o.Legend, func(d wire.Definition) bool { return d.Name == word })
			if i >= 0 && len(needed) < most && !slices.Contains(needed, o.Legend[i]) {
				needed, texts = append(needed, o.Legend[i]), append(texts, o.Legend[i].Text)
			}
		}
	}
	return needed
}

func separatesNames(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsNumber(char) }
