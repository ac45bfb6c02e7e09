package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/peterh/liner"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// terminal is standard output and standard error, and the user's language.
type terminal struct {
	out      *stream
	language message.Language
	// onScreen is true if standard output is a terminal, and hasStatusLine if standard error is one that can erase a line.
	onScreen, hasStatusLine bool
	// editor holds the terminal in a mode of its own, while there is a prompt.
	editor *liner.State
	// foreign is what follows -- for judge, or nil.
	foreign []string
}

func newTerminal(language message.Language) *terminal {
	return &terminal{
		out: &stream{buffer: bufio.NewWriter(os.Stdout)}, language: language,
		onScreen: isTerminal(os.Stdout), hasStatusLine: isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb",
	}
}

// exit leaves the terminal as it was found, and ends the process.
func (t *terminal) exit(status int) {
	if t.editor != nil {
		t.editor.Close()
	}
	if err := t.out.Flush(); err != nil {
		status = t.refuse(message.New("cli.unwritable", cause(err)))
	}
	os.Exit(status)
}

func (t *terminal) say(id string, args ...any) string { return message.New(id, args...).In(t.language) }

// complain writes to standard error, after all that is on its way to standard output.
func (t *terminal) complain(text string) {
	_ = t.out.Flush() // The error stays in the buffer, for exit to report.
	fmt.Fprintln(os.Stderr, harmless(strings.TrimRight(text, "\n")))
}

// printResult writes a value or a program, and ends its line. Only a terminal gets it changed.
func (t *terminal) printResult(text string) {
	if t.onScreen {
		text = harmless(text)
	}
	t.out.Print(text + "\n")
}

// harmless is draw.Printable for text that is in no table, where a tab does no harm.
func harmless(text string) string {
	stretches := strings.Split(text, "\t")
	for i, stretch := range stretches {
		stretches[i] = draw.Printable(stretch)
	}
	return strings.Join(stretches, "\t")
}

// printAside is for the commands whose standard output is a program or a drawing, and nothing else.
func (t *terminal) printAside(text string) {
	_ = t.out.Flush()
	fmt.Fprint(os.Stderr, text)
}

// refuse reports a fault of the command line.
func (t *terminal) refuse(reason message.Message) (status int) {
	t.complain("rung: " + reason.In(t.language))
	return usageError
}

// report writes a response's warnings and its error.
func (t *terminal) report(file string, response interp.Response) {
	for _, warning := range response.Warnings {
		t.reportOne(file, "warning", warning)
	}
	if failure := response.Error; failure != nil {
		t.reportOne(file, failure.Kind+" error", *failure)
	}
}

func (t *terminal) reportOne(file, label string, e interp.Error) {
	switch {
	case e.Kind == "usage":
		t.complain("rung: " + e.Message)
	case e.Line == 0:
		t.complain(fmt.Sprintf("%s: %s: %s", file, label, e.Message))
	default:
		t.complain(fmt.Sprintf("%s:%d:%d: %s: %s", file, e.Line, e.Column, label, e.Message))
	}
	if e.Excerpt != "" {
		t.complain(e.Excerpt)
	}
	t.reportCalls(file, e.Calls)
	if e.Hint != "" {
		t.complain(t.say("cli.hint", e.Hint))
	}
}

func (t *terminal) reportCalls(file string, calls []interp.Call) {
	for _, call := range calls {
		where := file
		if call.Line > 0 {
			where = fmt.Sprintf("%s:%d:%d", file, call.Line, call.Column)
		}
		line := t.say("cli.call", call.Text(), where)
		if call.Repeats > 0 {
			line = t.say("cli.call.repeats", line, message.Count(1+call.Repeats))
		}
		if t.complain("  " + line); call.Further > 0 {
			t.complain("  " + t.say("cli.call.further", message.Count(call.Further)))
		}
	}
}

func (t *terminal) printJSON(response interp.Response) {
	text, err := json.Marshal(response)
	if err != nil {
		panic(err) // A response is plain data.
	}
	t.out.Print(string(text) + "\n")
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
