package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rung/rung/internal/message"
)

// help answers --help from the catalogue, in the user's language.
func (t *terminal) help(_ kong.HelpOptions, parsed *kong.Context) error {
	node := parsed.Selected()
	if node == nil {
		node = parsed.Model.Node
	}
	t.describe(parsed.Stdout, node)
	return nil
}

func (t *terminal) describe(out io.Writer, node *kong.Node) {
	usage, about := "rung COMMAND", t.say("cli.about")
	if node.Type == kong.CommandNode {
		usage, about = "rung "+node.Name, t.say("cli.command."+node.Name)
	}
	var rows [][]string
	for _, command := range node.Children {
		rows = append(rows, []string{"", command.Name, t.say("cli.command." + command.Name)})
	}
	for _, argument := range node.Positional {
		name := strings.ToUpper(argument.Name)
		if argument.IsSlice() {
			name += "…"
		}
		usage += " [" + name + "]"
		rows = append(rows, []string{"", name, t.say("cli.flag." + argument.Name)})
	}
	for _, flag := range node.Flags {
		rows = append(rows, []string{"", spelling(flag), t.aboutFlag(node.Name, flag.Name)})
	}
	fmt.Fprintf(out, "%s\n\n%s\n\n%s", t.say("cli.usage", usage), about, table(rows))
}

// aboutFlag prefers what the catalogue says of a flag for this command.
func (t *terminal) aboutFlag(command, flag string) string {
	if own := "cli.flag." + command + "." + flag; message.Has(own) {
		return t.say(own)
	}
	return t.say("cli.flag." + flag)
}

func spelling(flag *kong.Flag) string {
	text := "--" + flag.Name
	if flag.Short != 0 {
		text = "-" + string(flag.Short) + ", " + text
	}
	return strings.TrimSpace(text + " " + flag.PlaceHolder)
}
