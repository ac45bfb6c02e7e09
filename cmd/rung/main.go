// Command rung is Rung's command line: a shell around the package interp.
package main

import (
	"cmp"
	"os"

	"github.com/alecthomas/kong"

	"github.com/rung/rung/internal/message"
)

// The exit statuses.
const (
	success      = 0
	programError = 1
	usageError   = 2
	interrupted  = 130
)

func main() {
	t := newTerminal(message.Match(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))))
	t.exit(execute(t, os.Args[1:]))
}

// command is a field of grammar.
type command interface{ run(*terminal) (status int) }

func execute(t *terminal, args []string) int {
	// A program may start with a minus sign: -e '-7 / 2'.
	parser := kong.Must(&grammar{}, kong.Name("rung"), kong.Help(t.help), kong.WithHyphenPrefixedParameters(true))
	if len(args) == 0 {
		t.describe(os.Stderr, parser.Model.Node)
		return usageError
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return t.refuse(message.New("cli.wrong-command-line", err))
	}
	return parsed.Selected().Target.Addr().Interface().(command).run(t)
}
