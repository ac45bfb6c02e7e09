package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/rung/rung/internal/foreign"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

// trials are the flags that choose the programs to try.
type trials struct {
	NoErrors bool
	Forms    []string `placeholder:"A,B,…"`
	Count    int      `placeholder:"N"`
	Seed     uint64   `placeholder:"N"`
}

func (f trials) fill(request *interp.Request) {
	request.NoErrors, request.Count, request.Seed = f.NoErrors, f.Count, f.Seed
	for _, name := range f.Forms {
		request.Forms = append(request.Forms, strings.TrimSpace(name))
	}
}

type judgeCommand struct {
	input
	Against string `placeholder:"RUNG"`
	trials
	semantics
	limits
	As      string  `placeholder:"haskell|json"`
	Timeout seconds `placeholder:"SECONDS"`
	Strict  bool
}

const defaultTimeout = 5 * time.Second

func (c *judgeCommand) run(t *terminal) int {
	request := with(interp.Request{Command: "judge", Against: c.Against, As: c.As, Strict: c.Strict}, c.trials, c.semantics, c.limits)
	var ok bool
	switch hasProgram := c.File != "" || c.Expression != nil; {
	case t.foreign == nil && (c.As != "" || c.Timeout != 0):
		return t.refuse(message.New("cli.judge.only-command"))
	case t.foreign != nil && (hasProgram || len(t.foreign) == 0):
		return t.refuse(message.New("cli.judge.file-or-command"))
	case t.foreign != nil:
		// The command has a process group of its own, which the terminal's signals do not reach.
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		command := &foreign.Command{Context: ctx, Args: t.foreign, Timeout: defaultTimeout}
		if c.Timeout != 0 {
			command.Timeout = time.Duration(c.Timeout)
		}
		request.Foreign = worded{command, t}
	case c.Against != "": // Without it, the refusal need not wait for standard input.
		if request.Source, ok = t.read(c.input); !ok {
			return usageError
		}
	}
	response, status := t.do(new(interp.Session), request)
	if c.JSON {
		t.printJSON(response)
	} else {
		c.show(t, response)
	}
	if status == success && !response.Judgement.Agrees {
		return programError
	}
	return status
}

func (c *judgeCommand) show(t *terminal, response interp.Response) {
	name := c.name()
	if t.foreign != nil {
		name = t.foreign[0]
	}
	t.report(name, response)
	if ruling := response.Judgement; ruling != nil {
		t.printResult(ruling.Message)
		if ruling.Failure != nil && ruling.Unwritten == nil {
			t.reportOne(name, ruling.Failure.Kind+" error", *ruling.Failure)
		}
	}
}

// worded puts a command's errors into the user's language.
type worded struct {
	*foreign.Command
	t *terminal
}

func (w worded) Answer(terms []string, hasty bool, each func(wire.Answer) bool) error {
	err := w.Command.Answer(terms, hasty, each)
	if extra, ok := errors.AsType[foreign.TooManyLines](err); ok {
		return errors.New(w.t.say("cli.judge.extra-lines", clip(extra.Line)))
	} else if errors.Is(err, context.Canceled) {
		return errors.New(w.t.say("limit.stopped"))
	} else if err != nil {
		return errors.New(w.t.say("cli.judge.cannot-start", w.Args[0], cause(err)))
	}
	return nil
}

// seconds is a time such as 5, 0.5, 5s or 500ms.
type seconds time.Duration

func (s *seconds) UnmarshalText(text []byte) error {
	written := string(text)
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		written += "s"
	}
	duration, err := time.ParseDuration(written)
	if err != nil || duration <= 0 {
		return errors.New("expected a time such as 5, 0.5 or 500ms but got " + strconv.Quote(string(text)))
	}
	*s = seconds(duration)
	return nil
}

type distinguishCommand struct {
	Rung []string `arg:"" optional:""`
	trials
	JSON bool `name:"json"`
}

func (c *distinguishCommand) run(t *terminal) int {
	response, status := t.do(new(interp.Session), with(interp.Request{Command: "distinguish", With: c.Rung}, c.trials))
	switch {
	case c.JSON:
		t.printJSON(response)
	case response.Error != nil:
		t.report("rung", response)
	case response.Program == nil:
		t.complain(response.Judgement.Message)
	default:
		t.printProgram(response)
		t.complain(response.Judgement.Message)
	}
	if status == success && response.Program == nil {
		return programError
	}
	return status
}
