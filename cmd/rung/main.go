// Command rung is Rung's command line: a shell around the package interp.
package main

import (
	"cmp"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/rung/rung/internal/command"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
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

// runner is a command's flags, once they are parsed.
type runner interface{ run(*terminal) (status int) }

func newParser(t *terminal) *kong.Kong {
	// A program may start with a minus sign: -e '-7 / 2'.
	options := []kong.Option{kong.Name("rung"), kong.Help(t.help), kong.WithHyphenPrefixedParameters(true)}
	flags := commandFlags()
	for _, name := range interp.Commands().In(command.CommandLine).Names() {
		options = append(options, kong.DynamicCommand(name, "", "", flags[name]))
	}
	return kong.Must(&struct{}{}, options...)
}

func execute(t *terminal, args []string) int {
	parser := newParser(t)
	if len(args) == 0 {
		t.describe(os.Stderr, parser.Model.Node)
		return usageError
	}
	// What follows -- is a command to judge, with flags of its own.
	if dashes := slices.Index(args, "--"); dashes > 0 && args[0] == "judge" {
		args, t.foreign = args[:dashes], args[dashes+1:]
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return t.refuse(message.New("cli.wrong-command-line", err))
	}
	return parsed.Selected().Target.Addr().Interface().(runner).run(t)
}
