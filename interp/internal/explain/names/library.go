package names

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/library/types"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Library lists the names that are in scope around a program on meta. Locate completes one of them.
func Library(language message.Language) (names []wire.Name) {
	for _, d := range library.Public() {
		names = append(names, wire.Name{
			Name: d.Name, Parameters: strings.Join(d.Params, " "), Definition: d.Usage(),
			Help: d.Help().In(language), File: d.Area + ".rung",
		})
	}
	declarations := Read(source.Decode(types.Text), nil)
	for _, d := range declarations.constructors {
		name, of := declarations.describe(d), syntax.LibraryConstructor(d.Text).Type.Head[0]
		name.Definition = strings.TrimSpace(name.Name + " " + name.Parameters)
		name.Help, name.File = message.New("editor.type."+of).In(language), "types.rung"
		names = append(names, name)
	}
	return names
}

// Locate gives a name of the Library the text of its file, and its place there.
func Locate(name *wire.Name, language message.Language) {
	d := library.Find(name.Name)
	if d == nil {
		name.Source = types.Text
		return
	}
	text, line := d.Source(language)
	column := 1 + strings.Index(strings.Split(text, "\n")[line-1], d.Name)
	name.Source, name.Place = text, wire.Place{Line: line, Column: column, EndLine: line, EndColumn: column + len(d.Name)}
}
