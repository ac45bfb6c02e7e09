package foreign

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/rung/rung/internal/wire"
)

// run is what one process did.
type run struct {
	lines []string
	// waited is how long it was silent before it was ended, or 0 if it ended by itself, with exit.
	waited    time.Duration
	exit      error
	complaint string
}

// answers are those that can be trusted, for a run on so many terms.
func (r run) answers(terms int) (answers []wire.Answer) {
	switch {
	case len(r.lines) == terms:
	case terms == 1 && r.waited > 0:
		return []wire.Answer{{Line: r.waited.String(), Hung: true}}
	case terms == 1 && r.exit != nil:
		return []wire.Answer{{Line: cmp.Or(r.complaint, r.exit.Error()), Died: true}}
	case terms == 1:
		return []wire.Answer{{Line: r.complaint, Died: true}}
	case r.waited == 0 && r.exit == nil: // It may have passed over any of them.
		return nil
	}
	for _, line := range r.lines {
		answers = append(answers, wire.Answer{Line: line})
	}
	return answers
}

// run gives the terms to a new process, and leaves neither it nor its children running.
func (c *Command) run(terms []string, patience time.Duration) (r run, err error) {
	if err := c.Context.Err(); err != nil {
		return r, err
	}
	p, err := start(c.Args, strings.Join(terms, "\n")+"\n")
	if err != nil {
		return r, err
	}
	defer p.close()
	last, unended := time.Now(), ""
	for lines := p.lines; lines != nil; {
		select {
		case line, open := <-lines:
			if !open {
				lines = nil
			} else if !strings.HasSuffix(line, "\n") {
				unended = line
			} else if r.lines = append(r.lines, strings.TrimSpace(line)); len(r.lines) > len(terms) {
				return r, TooManyLines{r.lines[0]}
			} else {
				c.slowest, last = max(c.slowest, time.Since(last), time.Millisecond), time.Now()
			}
			if len(r.lines) == len(terms) {
				patience = c.patience(true) // All that it has left to do is to end.
			}
		case <-time.After(patience):
			r.waited = patience
			return r, nil
		case <-c.Context.Done():
			return r, c.Context.Err()
		}
	}
	select {
	case r.complaint = <-p.complaint:
		r.exit = p.exit
	case <-time.After(patience):
		r.waited = patience
	case <-c.Context.Done():
		return r, c.Context.Err()
	}
	// A command that fails may have written half of its line.
	if unended != "" && r.waited == 0 && r.exit == nil && len(r.lines) < len(terms) {
		r.lines = append(r.lines, strings.TrimSpace(unended))
	}
	return r, nil
}

type process struct {
	command *exec.Cmd
	// lines is closed at the end of the output. complaint comes once the process has ended, with exit.
	lines, complaint chan string
	exit             error
	ended, closed    chan struct{}
	outputs          [2]*os.File
}

func start(args []string, input string) (*process, error) {
	p := &process{
		command: exec.Command(args[0], args[1:]...),
		lines:   make(chan string), complaint: make(chan string, 1), ended: make(chan struct{}), closed: make(chan struct{}),
	}
	inOwnGroup(p.command)
	// With pipes of its own, Wait would wait for any child that holds them.
	stdin, inError := p.command.StdinPipe()
	stdout, stdoutEnd, outError := os.Pipe()
	stderr, stderrEnd, errError := os.Pipe()
	defer stdoutEnd.Close()
	defer stderrEnd.Close()
	p.command.Stdout, p.command.Stderr, p.outputs = stdoutEnd, stderrEnd, [...]*os.File{stdout, stderr}
	err := errors.Join(inError, outError, errError)
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		stdout.Close()
		stderr.Close()
		return nil, err
	}
	go func() {
		_, _ = io.WriteString(stdin, input) // It need not read it all.
		stdin.Close()
	}()
	go func() {
		p.exit = p.command.Wait()
		killGroup(p.command)
		close(p.ended)
	}()
	go func() {
		defer close(p.lines)
		readLines(stdout, func(line string) {
			select {
			case p.lines <- line:
			case <-p.closed:
			}
		})
	}()
	go func() {
		complaint := ""
		readLines(stderr, func(line string) {
			// Python's message follows an indented trace, and Haskell's comes before one.
			if strings.TrimSpace(line) != "" && line[0] != ' ' && line[0] != '\t' && !strings.HasSuffix(strings.TrimSpace(line), ":") {
				complaint = strings.TrimSpace(line)
			}
		})
		<-p.ended
		p.complaint <- complaint
	}()
	return p, nil
}

func (p *process) close() {
	select {
	case <-p.ended:
	default:
		killGroup(p.command)
		<-p.ended
	}
	close(p.closed)
	for _, output := range p.outputs {
		output.Close()
	}
}

// readLines passes on each line with its line feed, if it has one. Of a very long one it keeps the start.
func readLines(from io.Reader, each func(line string)) {
	const longestLine = 1 << 16
	reader := bufio.NewReaderSize(from, longestLine)
	for {
		piece, err := reader.ReadSlice('\n')
		line := string(piece)
		for errors.Is(err, bufio.ErrBufferFull) {
			if _, err = reader.ReadSlice('\n'); err == nil {
				line += "\n"
			}
		}
		if line != "" {
			each(line)
		}
		if err != nil {
			return
		}
	}
}
