package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"time"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// serve reads a program, carries out the request on it, and prints the response.
func (t *terminal) serve(in input, request interp.Request, show func(interp.Response)) int {
	source, ok := t.read(in)
	if !ok {
		return usageError
	}
	request.Source, request.From = source, in.From
	if in.JSON {
		request.OnOutput = nil
	}
	response, status := t.do(new(interp.Session), request)
	if in.JSON {
		t.printJSON(response)
	} else {
		show(response)
		t.report(in.name(), response)
	}
	return status
}

// A run notices Ctrl-C sooner than this, and reports where it was. Other work is cut off.
const timeToStop = 500 * time.Millisecond

func (t *terminal) do(session *interp.Session, request interp.Request) (interp.Response, int) {
	request.UI = string(t.language)
	if t.hasStatusLine {
		request.OnStatus = t.out.ShowStatus
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	answered := make(chan interp.Response, 1)
	go func() { answered <- session.Do(ctx, request) }()
	select {
	case response := <-answered:
		if ctx.Err() == nil {
			return response, statusOf(response)
		}
		return response, interrupted
	case <-ctx.Done():
	}
	select {
	case response := <-answered:
		return response, interrupted
	case <-time.After(timeToStop):
		t.complain(t.say("limit.stopped"))
		t.exit(interrupted)
		return interp.Response{}, interrupted
	}
}

func statusOf(response interp.Response) int {
	switch {
	case response.Error == nil:
		return success
	case response.Error.Kind == "usage":
		return usageError
	default:
		return programError
	}
}

const (
	standardInput = "-"
	// Enough of an endless input for interp to see that it is past its limit, in any encoding.
	mostBytesRead = 32 << 20
)

func (in input) isStandard() bool { return in.File == "" || in.File == standardInput }

func (in input) name() string {
	switch {
	case in.Expression != nil:
		return "<text>"
	case in.isStandard():
		return "<stdin>"
	default:
		return in.File
	}
}

// read is the program's text. If there is none, it has said why.
func (t *terminal) read(in input) (source string, ok bool) {
	if in.Expression != nil {
		if in.File != "" {
			t.refuse(message.New("cli.two-programs", in.File))
		}
		return *in.Expression, in.File == ""
	}
	text, err := in.readFile()
	if err != nil {
		t.refuse(message.New("cli.unreadable", in.name(), cause(err)))
	}
	return string(text), err == nil
}

func (in input) readFile() (text []byte, err error) {
	file := os.Stdin
	if !in.isStandard() {
		if file, err = os.Open(in.File); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	return io.ReadAll(io.LimitReader(file, mostBytesRead))
}

// cause is the system's reason, without the operation and the path that Go puts in front.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
