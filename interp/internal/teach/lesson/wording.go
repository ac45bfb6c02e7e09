package lesson

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// worded is the answer as a student reads it. Its text is in the notation of lesson files, which is English.
func (a answer) worded() message.Message {
	ending := message.New("lesson.code", brief(a.result))
	if a.fails {
		ending = errorName(a.errorKind)
	}
	switch {
	case a.output != "":
		return message.New("lesson.after-printing", ending, strconv.Quote(clip(a.output, 300)))
	case a.statesOutput:
		return message.New("lesson.in-silence", ending)
	}
	return ending
}

func errorName(kind string) message.Message {
	if slices.Contains(errorKinds, fault.Kind(kind)) {
		return message.New("lesson.error." + kind)
	}
	return message.New("lesson.an-error")
}

// semanticsName leaves a rung's name as it is, and puts a scope and a strategy into words.
func semanticsName(name string) message.Message {
	choice, _ := rungs.Choose(name)
	switch {
	case !strings.Contains(name, "/"):
		return message.New("lesson.code", name)
	case choice.Rung == rungs.Full:
		return message.New("lesson.scope-and-strategy", scopeName(choice.Semantics), strategyName(choice.Semantics))
	}
	return message.New("lesson.scope-and-strategy", message.New("lesson.code", choice.Rung.Name), strategyName(choice.Semantics))
}

func scopeName(s rungs.Semantics) message.Message {
	return message.New("lesson.scope." + string(s.Scope))
}

func strategyName(s rungs.Semantics) message.Message {
	return message.New("lesson.strategy." + string(s.Strategy))
}

// readErrorName reads a prediction of an error in any of Rung's languages: `division error`,
// `Error de división`, or a whole line of the command line's. The kind is "" for any error.
func readErrorName(typed string) (kind string, isError bool) {
	typed = strings.ToLower(plain(typed))
	if rest, _ := strings.CutPrefix(typed, "error"); rest != typed && strings.HasPrefix(strings.TrimLeft(rest, " (:"), `"`) {
		return string(fault.User), true
	}
	if strings.ContainsAny(typed[:min(1, len(typed))], `"[(.`) {
		return "", false
	}
	parts := strings.Split(typed, ":")
	if _, err := strconv.Atoi(parts[min(1, len(parts)-1)]); err == nil {
		parts = parts[1:] // FILE:LINE:
	}
	for _, part := range parts {
		gist := gistOf(part)
		for _, kind := range errorKinds {
			// An unbound variable may be named after the kind.
			if slices.Contains(namesOf(kind), gist) ||
				kind == fault.Unbound && slices.Contains(namesOf(kind), gistOf(part[:max(0, strings.LastIndex(part, " "))])) {
				return string(kind), true
			}
		}
		isError = isError || gist == "" && (strings.Contains(part, "error") || strings.Contains(part, "エラー"))
	}
	return "", isError
}

// namesOf lists the gist of what Rung calls a kind of error, and of what students do.
func namesOf(kind fault.Kind) (names []string) {
	for _, language := range message.Languages {
		known := strings.Split(message.New("lesson.error-names."+string(kind)).In(language), ",")
		known = append(known, errorName(string(kind)).In(language), message.New("page.kind."+string(kind)).In(language))
		for _, name := range known {
			names = append(names, gistOf(name))
		}
	}
	return names
}

// fillers say nothing about the kind of an error. "Error de tipo `division`" is no type error.
var fillers = []string{"error", "a", "an", "the", "of", "kind", "un", "una", "de", "del"}

// gistOf drops letter case, accents, punctuation, spaces and fillers.
func gistOf(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(strings.NewReplacer("のエラー", " ", "エラー", " ").Replace(text)))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) })
	if len(words) > 1 && words[0] == "tipo" {
		words = words[1:]
	}
	return strings.Join(words, "")
}
