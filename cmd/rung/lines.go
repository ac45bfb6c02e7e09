package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/peterh/liner"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines is where the REPL's input comes from.
type lines interface {
	read(prompt string) (string, error)
	// hasMore reports whether another line is on its way, as it is in a file or a paste.
	hasMore() bool
}

// pipedLines reads a file or a pipe, whose writer may be waiting for an answer.
type pipedLines struct {
	in *bufio.Reader
	// filled is closed once in has a byte or an error. Until then in belongs to a goroutine.
	filled  chan struct{}
	afterCR bool
}

// pause is how long a pipe must be silent for its writer to be taken as waiting.
const pause = 100 * time.Millisecond

func newPipedLines(file io.Reader) *pipedLines {
	in := bufio.NewReader(file)
	// The decoder waits for three bytes, which a short first entry would never give it.
	if first, _ := in.Peek(1); len(first) == 1 && first[0] >= 0xef {
		in = bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	}
	return &pipedLines{in: in}
}

// read stops early in a line that is too long for any entry.
func (p *pipedLines) read(string) (string, error) {
	if p.filled != nil {
		<-p.filled
		p.filled = nil
	}
	var line []byte
	for len(line) <= mostEntryBytes {
		b, err := p.in.ReadByte()
		afterCR := p.afterCR
		switch p.afterCR = b == '\r'; {
		case err != nil && len(line) == 0:
			return "", err
		case b == '\n' && afterCR:
		case err != nil, b == '\n', b == '\r':
			return string(line), nil
		default:
			line = append(line, b)
		}
	}
	return string(line), nil
}

func (p *pipedLines) hasMore() bool {
	if buffered, _ := p.in.Peek(p.in.Buffered()); len(buffered) > 1 || len(buffered) == 1 && (!p.afterCR || buffered[0] != '\n') {
		return true
	}
	p.filled = make(chan struct{})
	go func(wanted int) {
		_, _ = p.in.Peek(wanted) // read meets the end of the input again.
		close(p.filled)
	}(p.in.Buffered() + 1)
	select {
	case <-p.filled:
		return true
	case <-time.After(pause):
		return false
	}
}

// editedLines reads with a line editor. The prompt works as well where its history cannot be kept.
type editedLines struct {
	editor      *liner.State
	historyFile string
	// ahead is how many lines the keyboard has begun that the editor has not given yet.
	ahead atomic.Int64
}

// The lines of a paste follow each other more closely than this, and those that are typed do not.
const pasteGap = 30 * time.Millisecond

func newEditedLines(historyFile string) *editedLines {
	e := &editedLines{historyFile: historyFile}
	// The editor reads ahead and cannot say how far, so it gets the keys through a pipe on which they are counted.
	// It takes no reader but os.Stdin, and on Windows not even that: there a paste is like typing.
	if keys, feed, err := os.Pipe(); err == nil && runtime.GOOS != "windows" {
		keyboard := os.Stdin
		os.Stdin = keys
		defer func() { os.Stdin = keyboard }()
		go e.countLines(keyboard, feed)
	}
	e.editor = liner.NewLiner()
	e.editor.SetCtrlCAborts(true)
	e.editor.SetMultiLineMode(true)
	if saved, err := os.ReadFile(historyFile); err == nil {
		_, _ = e.editor.ReadHistory(bytes.NewReader(saved))
	}
	return e
}

func (e *editedLines) countLines(keyboard io.Reader, feed io.WriteCloser) {
	defer feed.Close()
	const ctrlC = 3
	in, last := bufio.NewReader(keyboard), byte('\n')
	for {
		key, err := in.ReadByte()
		if err != nil {
			return
		}
		keys := []byte{key}
		switch {
		case key == '\n' && last == '\r':
			keys = nil
		case last == '\n' || last == '\r' || last == ctrlC:
			e.ahead.Add(1)
		}
		if last = key; key == '\t' { // The editor would drop it, and with it a line's indentation.
			keys = []byte("  ")
		}
		_, _ = feed.Write(keys) // The editor never closes its end.
	}
}

func (e *editedLines) read(prompt string) (string, error) {
	line, err := e.editor.Prompt(prompt)
	e.ahead.Add(-1)
	if err == nil && strings.TrimSpace(line) != "" {
		e.editor.AppendHistory(line)
		var history bytes.Buffer
		_, _ = e.editor.WriteHistory(&history)
		_ = os.MkdirAll(filepath.Dir(e.historyFile), 0o700)
		_ = os.WriteFile(e.historyFile, history.Bytes(), 0o600)
	}
	return line, err
}

func (e *editedLines) hasMore() bool {
	if e.ahead.Load() <= 0 {
		time.Sleep(pasteGap)
	}
	return e.ahead.Load() > 0
}

func historyPath() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return os.DevNull
	}
	return filepath.Join(dir, "rung", "history")
}
