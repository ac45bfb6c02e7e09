package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/peterh/liner"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// terminal is standard output and standard error, and the user's language.
type terminal struct {
	out      *stream
	language message.Language
	// editor holds the terminal in a mode of its own, while there is a prompt.
	editor *liner.State
}

func newTerminal(language message.Language) *terminal {
	return &terminal{out: &stream{buffer: bufio.NewWriter(os.Stdout)}, language: language}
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
	fmt.Fprintln(os.Stderr, strings.TrimRight(text, "\n"))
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
	if e.Hint != "" {
		t.complain(t.say("cli.hint", e.Hint))
	}
}

func (t *terminal) printJSON(response interp.Response) {
	text, err := json.Marshal(response)
	if err != nil {
		panic(err) // A response is plain data.
	}
	t.out.Print(string(text) + "\n")
}

// stream shows output as it is printed, without a system call for each of a million lines.
type stream struct {
	mutex    sync.Mutex
	buffer   *bufio.Writer
	flushDue bool
}

const flushDelay = 10 * time.Millisecond

func (s *stream) Print(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, _ = s.buffer.WriteString(text) // An error stays in the buffer, and Flush returns it.
	if !s.flushDue {
		s.flushDue = true
		time.AfterFunc(flushDelay, func() { _ = s.Flush() })
	}
}

func (s *stream) Flush() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.flushDue = false
	return s.buffer.Flush()
}
