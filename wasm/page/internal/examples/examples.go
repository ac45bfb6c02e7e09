// Package examples holds the programs of the Examples menu.
//
// A group is a folder of files named NN-name.rung. The title of the group is
// the message PREFIX.title, and that of an example PREFIX.name. A first line
// "-- open: lang=lex&view=step" gives the parameters of a link, and is not shown.
// A comment has lines for each language, "-- en: …", "-- es: …" and "-- ja: …", of which the user sees one kind.
package examples

import (
	"embed"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/link"
)

//go:embed */*.rung
var files embed.FS

// Group is one section of the menu.
type Group struct {
	Folder string
	// Titles is the prefix of the group's messages, with its dot.
	Titles string
}

// Groups lists the groups in order.
func Groups() []Group {
	return []Group{
		{Folder: "lecture", Titles: "examples.lecture."},
		{Folder: "mixed", Titles: "examples.mixed."},
		{Folder: "meta", Titles: "examples.meta."},
		{Folder: "paper", Titles: "paper."},
		{Folder: "further", Titles: "paper.more."},
		{Folder: "specialize", Titles: "specialize.example."},
		{Folder: "compiler", Titles: "compiler.example."},
	}
}

// Title is the id of the group's title.
func (g Group) Title() string { return g.Titles + "title" }

// Example is one program.
type Example struct {
	// Title is the id of a message.
	Title string
	// Link has the program as its code.
	Link link.Params
}

// Examples lists the group's programs in order. The files are embedded, and a test reads them all.
func (g Group) Examples(language message.Language) []Example {
	entries, _ := files.ReadDir(g.Folder)
	list := make([]Example, len(entries))
	for i, entry := range entries {
		text, _ := files.ReadFile(g.Folder + "/" + entry.Name())
		_, name, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".rung"), "-")
		list[i] = Example{Title: g.Titles + name, Link: read(inLanguage(string(text), language))}
	}
	return list
}

// inLanguage keeps the comments in one language, without their tags.
func inLanguage(text string, language message.Language) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if tag := languageOf(line); tag == "" {
			kept.WriteString(line)
		} else if tag == language {
			kept.WriteString(strings.Replace(line, string(tag)+": ", "", 1))
		}
	}
	return kept.String()
}

// languageOf is the tag of a line that is a comment, or "".
func languageOf(line string) message.Language {
	opener, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	tag, _, _ := strings.Cut(rest, ": ")
	if (opener == "--" || opener == "(*") && slices.Contains(message.Languages, message.Language(tag)) {
		return message.Language(tag)
	}
	return ""
}

func read(text string) link.Params {
	params := link.Params{}
	if rest, ok := strings.CutPrefix(text, "-- open: "); ok {
		var header string
		header, text, _ = strings.Cut(rest, "\n")
		if decoded, err := link.Decode(header); err == nil {
			params = decoded
		}
	}
	params["code"] = strings.TrimSuffix(text, "\n")
	return params
}

// Welcome is what a first visit shows.
func Welcome(language message.Language) Example {
	welcome := titled("examples.lecture.suma", language)
	delete(welcome.Link, "lang") // on full, whatever is typed over it runs
	return welcome
}

// Judged is the interpreter that the Judge view offers as its example.
func Judged(language message.Language) Example { return titled("examples.meta.judged", language) }

func titled(title string, language message.Language) Example {
	groups := Groups()
	all := groups[slices.IndexFunc(groups, func(g Group) bool { return strings.HasPrefix(title, g.Titles) })].Examples(language)
	return all[slices.IndexFunc(all, func(e Example) bool { return e.Title == title })]
}
