package main

import (
	"errors"
	"os"
	"strings"

	"github.com/peterh/liner"

	"github.com/rung/rung/interp"
)

type replCommand struct {
	semantics
	limits
	JSON     bool `name:"json"`
	Readable bool `default:"true"`
}

const (
	firstPrompt = "rung> "
	laterPrompt = "  ... "
	// mostEntryBytes is the limit on a program's text. Past it, nothing tells where the next entry starts.
	mostEntryBytes = 4 << 20
)

// repl is a session, and the entry that is being typed into it.
type repl struct {
	*terminal
	*replCommand
	session interp.Session
	entry   entry
}

func (c *replCommand) run(t *terminal) int {
	r := &repl{terminal: t, replCommand: c}
	// A wrong flag is better told now than after each entry.
	if response, status := t.do(new(interp.Session), r.request("0")); status != success {
		t.report("rung", response)
		return status
	}
	if !isTerminal(os.Stdin) || !t.onScreen {
		return r.readAll(newPipedLines(os.Stdin), false)
	}
	t.out.Print(t.say("cli.welcome") + "\n")
	edited := newEditedLines(historyPath())
	t.editor = edited.editor
	return r.readAll(edited, true)
}

// readAll carries out an entry once the next line shows that it has ended, or no next line comes.
func (r *repl) readAll(in lines, atKeyboard bool) (status int) {
	for pasted := false; ; {
		prompt := firstPrompt
		if r.entry.text.Len() > 0 {
			prompt = laterPrompt
		}
		_ = r.out.Flush() // The error stays in the buffer, for exit to report.
		text, err := in.read(prompt)
		if errors.Is(err, liner.ErrPromptAborted) {
			r.entry, pasted = entry{}, false
			continue
		}
		if err != nil {
			r.enter(ends)
			return success
		}
		if !r.add(text) {
			return programError
		}
		mayTypeOn := atKeyboard && !pasted && r.entry.looksOpen()
		switch pasted = in.hasMore(); {
		case pasted || mayTypeOn:
		case strings.TrimSpace(text) == "":
			r.enter(ends)
		default:
			r.enter(endsIfWhole)
		}
	}
}

// add takes a line, and reports whether the entry is still within its limit.
func (r *repl) add(text string) bool {
	var next line
	if len(text) <= mostEntryBytes {
		next = r.entry.scan(text)
		r.enter(r.entry.boundaryBefore(next))
	}
	if next.text = text; r.entry.text.Len() > 0 || strings.TrimSpace(text) != "" {
		r.entry.add(next)
	}
	if r.entry.text.Len() <= mostEntryBytes+len("\n") {
		return true
	}
	response, _ := r.do(&r.session, r.request(r.entry.text.String()))
	r.show(response)
	return false
}

// enter carries out the entry, unless it goes on.
func (r *repl) enter(at boundary) {
	if at == goesOn || r.entry.text.Len() == 0 {
		return
	}
	response, _ := r.do(&r.session, r.request(strings.TrimRight(r.entry.text.String(), " \t\n")))
	if at == endsIfWhole && response.Unfinished {
		r.entry.unfinished++
		return
	}
	r.entry = entry{}
	r.show(response)
}

func (r *repl) request(entry string) interp.Request {
	request := interp.Request{Command: "repl", Source: entry, Readable: r.Readable}
	if !r.JSON {
		request.OnOutput = r.out.Print
	}
	return with(request, r.semantics, r.limits)
}

func (r *repl) show(response interp.Response) {
	if r.JSON {
		r.printJSON(response)
		return
	}
	r.printValue(response)
	r.report("<repl>", response)
}
