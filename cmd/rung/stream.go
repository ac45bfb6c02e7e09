package main

import (
	"bufio"
	"fmt"
	"os"
	"sync"
	"time"
)

// stream shows output as it is printed, without a system call for each of a million lines.
// On a terminal it keeps a status line under the output, which it erases before anything else is written.
type stream struct {
	mutex       sync.Mutex
	buffer      *bufio.Writer
	flushDue    bool
	showsStatus bool
}

const flushDelay = 10 * time.Millisecond

// A line that wrapped could not be erased, so the terminal is told to cut it short.
const (
	eraseLine = "\r\x1b[K"
	noWrap    = "\x1b[?7l"
	wrap      = "\x1b[?7h"
)

func (s *stream) Print(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.eraseStatus()
	_, _ = s.buffer.WriteString(text) // An error stays in the buffer, and Flush returns it.
	if !s.flushDue {
		s.flushDue = true
		time.AfterFunc(flushDelay, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.flushDue = false
			_ = s.buffer.Flush()
		})
	}
}

// Flush leaves the terminal with all the output, and no status line.
func (s *stream) Flush() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.eraseStatus()
	return s.buffer.Flush()
}

func (s *stream) ShowStatus(sentence string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_ = s.buffer.Flush()
	s.showsStatus = true
	fmt.Fprint(os.Stderr, eraseLine+noWrap+oneLine(sentence)+wrap)
}

func (s *stream) eraseStatus() {
	if s.showsStatus {
		s.showsStatus = false
		fmt.Fprint(os.Stderr, eraseLine)
	}
}
