package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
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
)

// repl is a session, and the entry that is being typed into it.
type repl struct {
	*terminal
	*replCommand
	session interp.Session
	entry   string
}

func (c *replCommand) run(t *terminal) int {
	r := &repl{terminal: t, replCommand: c}
	// A wrong flag is better told now than after each entry.
	if response, status := t.do(new(interp.Session), r.request("0")); status != success {
		t.report("rung", response)
		return status
	}
	readLine := plainLines(bufio.NewReader(os.Stdin))
	if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
		t.out.Print(t.say("cli.welcome") + "\n")
		t.editor = liner.NewLiner()
		readLine = editedLines(t.editor, historyPath())
	}
	for {
		prompt := firstPrompt
		if r.entry != "" {
			prompt = laterPrompt
		}
		_ = t.out.Flush() // The error stays in the buffer, for exit to report.
		switch line, err := readLine(prompt); {
		case errors.Is(err, liner.ErrPromptAborted):
			r.entry = ""
		case err != nil:
			r.add("")
			return success
		default:
			r.add(line)
		}
	}
}

func (r *repl) request(entry string) interp.Request {
	request := interp.Request{Command: "repl", Source: entry, Readable: r.Readable}
	if !r.JSON {
		request.OnOutput = r.out.Print
	}
	return with(request, r.semantics, r.limits)
}

// add takes a line, and carries out the entry unless it is unfinished. An empty line finishes any entry.
func (r *repl) add(line string) {
	r.entry += line + "\n"
	entry := strings.TrimRight(r.entry, " \t\r\n")
	if entry == "" {
		r.entry = ""
		return
	}
	response, _ := r.do(&r.session, r.request(entry))
	if strings.TrimSpace(line) != "" && response.Unfinished {
		return
	}
	r.entry = ""
	if r.JSON {
		r.printJSON(response)
		return
	}
	r.printValue(response)
	r.report("<repl>", response)
}

func plainLines(in *bufio.Reader) func(prompt string) (string, error) {
	return func(string) (string, error) {
		line, err := in.ReadString('\n')
		if errors.Is(err, io.EOF) && line != "" {
			err = nil
		}
		return strings.TrimSuffix(line, "\n"), err
	}
}

// editedLines reads with a line editor. The prompt works as well where its history cannot be kept.
func editedLines(editor *liner.State, historyFile string) func(prompt string) (string, error) {
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	if saved, err := os.ReadFile(historyFile); err == nil {
		_, _ = editor.ReadHistory(bytes.NewReader(saved))
	}
	return func(prompt string) (string, error) {
		line, err := editor.Prompt(prompt)
		if err == nil && strings.TrimSpace(line) != "" {
			editor.AppendHistory(line)
			var history bytes.Buffer
			_, _ = editor.WriteHistory(&history)
			_ = os.MkdirAll(filepath.Dir(historyFile), 0o700)
			_ = os.WriteFile(historyFile, history.Bytes(), 0o600)
		}
		return line, err
	}
}

func historyPath() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return os.DevNull
	}
	return filepath.Join(dir, "rung", "history")
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
