package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rung/rung/internal/message"
)

// converse gives what a REPL writes to standard output.
func converse(in lines, atKeyboard bool) (output string, status int) {
	var out strings.Builder
	t := &terminal{out: &stream{buffer: bufio.NewWriter(&out)}, language: message.English}
	status = (&repl{terminal: t, replCommand: &replCommand{}}).readAll(in, atKeyboard)
	_ = t.out.Flush()
	return out.String(), status
}

// typed is lines that come one at a time. It keeps the prompts.
type typed struct{ lines, prompts []string }

func (*typed) hasMore() bool { return false }

func (k *typed) read(prompt string) (line string, err error) {
	if k.prompts = append(k.prompts, strings.TrimSpace(prompt)); len(k.lines) == 0 {
		return "", io.EOF
	}
	line, k.lines = k.lines[0], k.lines[1:]
	return line, nil
}

func TestATypedEntryWaitsOnlyWhileItsLayoutIsOpen(t *testing.T) {
	keyboard := &typed{lines: []string{"letrec f n =", "  if n == 0 then 1", "  else n * f (n - 1)", "", "f 5", "1 +", "2"}}
	output, _ := converse(keyboard, true)
	if prompts := strings.Join(keyboard.prompts, " "); output != "120\n3\n" || prompts != "rung> ... ... ... rung> rung> ... rung>" {
		t.Errorf("wrote %q after the prompts %s", output, prompts)
	}
}

func TestPipedTextInAnyEncodingAndLineEnds(t *testing.T) {
	const text = "let s =\n  \"año\"\ns ++\n1\n2"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), string(wide)} {
		if got, _ := converse(newPipedLines(strings.NewReader(saved)), false); got != "\"año1\"\n2\n" {
			t.Errorf("%q gives %q", saved, got)
		}
	}
}

func TestALineThatStartsWithAPatternGoesOn(t *testing.T) {
	const text = "#lang meta\nletrec\nf 0 = 1\nf (-1) = 2\nf \"a\" = 3\nf x = case x of\nh :: t -> 4\n_ -> 5\ncase f [1] of n -> n + f 0\n"
	if got, _ := converse(newPipedLines(strings.NewReader(text)), false); got != "5\n" {
		t.Errorf("got %q", got)
	}
}

func TestAWriterThatWaitsForEachAnswerGetsIt(t *testing.T) {
	repl := exec.CommandContext(t.Context(), "rung", "repl")
	in, _ := repl.StdinPipe()
	out, _ := repl.StdoutPipe()
	if err := repl.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewReader(out)
	for entry, want := range map[string]string{"1\n": "1\n", "1 +\n  2\n": "3\n", "4;\r\n": "4\n"} {
		_, _ = io.WriteString(in, entry)
		if got, _ := answers.ReadString('\n'); got != want {
			t.Errorf("%q gives %q", entry, got)
		}
	}
	in.Close()
	if err := repl.Wait(); err != nil {
		t.Error(err)
	}
}

// endless repeats a text, and counts the bytes that were taken.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(to []byte) (int, error) {
	for i := range to {
		to[i] = e.text[(e.taken+i)%len(e.text)]
	}
	e.taken += len(to)
	return len(to), nil
}

func TestReadingEndsAtTheLimitOnAnEntry(t *testing.T) {
	for _, text := range []string{"1", `print "` + strings.Repeat("a", 9000) + "\";\n"} {
		in := &endless{text: text}
		if _, status := converse(newPipedLines(in), false); status != programError || in.taken > mostEntryBytes+64<<10 {
			t.Errorf("%.9q: status %d after %d bytes", text, status, in.taken)
		}
	}
}

func TestALongEntryIsParsedOnlyAFewTimes(t *testing.T) {
	for start, each := range map[string]string{"": "let x = 1 in", "[": "1,", "(f": "x", "if f": "x", "1 +": "1 +", "letrec": "f = 1", "(*": "1"} {
		var e entry
		e.add(e.scan(start))
		for range 1000 {
			next := e.scan(each)
			if e.boundaryBefore(next) != goesOn {
				e.unfinished++
			}
			e.add(next)
		}
		if e.unfinished > mostAttempts {
			t.Errorf("%s and many lines of %s: parsed %d times", start, each, e.unfinished)
		}
	}
	long := "1 +\n" + strings.Repeat("1 +\n", 500) + "1\n7\n"
	if got, _ := converse(newPipedLines(strings.NewReader(long)), false); got != "502\n7\n" {
		t.Errorf("got %q", got)
	}
}
