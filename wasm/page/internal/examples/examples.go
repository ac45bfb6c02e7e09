// Package examples holds the programs of the Examples menu.
//
// A group is a folder of files named NN-name.rung. The title of the group is
// the message PREFIX.title, and that of an example PREFIX.name. A first line
// "-- open: lang=lex&view=step" gives the parameters of a link, and is not shown.
package examples

import (
	"embed"
	"slices"
	"strings"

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
		{Folder: "paper", Titles: "paper."},
		{Folder: "further", Titles: "paper.more."},
		{Folder: "specialize", Titles: "specialize.example."},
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
func (g Group) Examples() []Example {
	entries, _ := files.ReadDir(g.Folder)
	list := make([]Example, len(entries))
	for i, entry := range entries {
		text, _ := files.ReadFile(g.Folder + "/" + entry.Name())
		_, name, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".rung"), "-")
		list[i] = Example{Title: g.Titles + name, Link: read(string(text))}
	}
	return list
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
func Welcome() Example {
	const title = "examples.lecture.suma"
	lecture := Groups()[0].Examples()
	welcome := lecture[slices.IndexFunc(lecture, func(e Example) bool { return e.Title == title })]
	delete(welcome.Link, "lang") // on full, whatever is typed over it runs
	return welcome
}
