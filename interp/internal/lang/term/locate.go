package term

import (
	"strings"
	"unicode"

	"github.com/rung/rung/internal/transcript"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// LangLine reads the #lang line with which the page saves a term. It gives nil if there is none.
func LangLine(file *source.File) *syntax.Node {
	rest := transcript.SkipBlanks(file.Text)
	if !strings.HasPrefix(rest, "#lang") {
		return nil
	}
	start := int32(len(file.Text) - len(rest))
	return syntax.ParseEntry(file, source.Span{Start: start, End: file.LineAt(start).End}, nil, "").Lang
}

// locate finds the one term of a file or a transcript, from an offset on.
// If it finds none, it gives all the text, in which the scanner will find the fault.
func locate(file *source.File, from int32) source.Span {
	found := transcript.Find(file.Text, int(from), func(word string) bool { return Guess(word) != "" })
	if len(found) == 0 { // The first constructor may be misspelt.
		found = transcript.Find(file.Text, int(from), transcript.IsCapitalised)
		found = found[:min(1, len(found))]
	}
	if len(found) == 0 {
		return source.Span{Start: from, End: file.Whole().End}
	}
	first := spanOf(found[0])
	if len(found) > 1 {
		second := spanOf(found[1])
		second.End = second.Start + int32(len(strings.TrimRightFunc(file.Slice(second), unicode.IsSpace)))
		panic(fault.New(fault.Syntax, second, "term.several", file.Line(first.Start)).WithHint("term.several.hint"))
	}
	return first
}

func spanOf(t transcript.Term) source.Span {
	return source.Span{Start: int32(t.Start), End: int32(t.End)}
}

// GuessFile is the language of a text that holds a term and cannot be a Rung program, or "".
func GuessFile(file *source.File) Language {
	found := transcript.Find(file.Text, 0, func(word string) bool { return Guess(word) != "" })
	if len(found) == 0 || !found[0].Foreign {
		return ""
	}
	return Guess(found[0].Constructor)
}
