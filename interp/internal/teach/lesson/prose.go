package lesson

import (
	"strings"
	"unicode"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/teach/lesson/markdown"
)

// maxDepth bounds the tree that the page builds. Deeper emphasis and links keep only their text.
const maxDepth = 32

// holder is a node to which others are being added.
type holder struct{ index, depth int }

func (l *Lesson) readMarkdown(text string) {
	elements := markdown.Parse(text)
	if len(elements) == 0 {
		l.complain(1, "lesson.empty")
	}
	l.addAll(holder{index: -1}, elements)
}

func (l *Lesson) addNode(parent holder, kind wire.ProseKind, text string, number int) holder {
	l.nodes = append(l.nodes, wire.LessonNode{Kind: kind, Parent: parent.index, Text: text, Number: number})
	return holder{len(l.nodes) - 1, parent.depth + 1}
}

// addAll gives an exercise the paragraph before it as its question, and the quote after it as its reason.
func (l *Lesson) addAll(parent holder, elements []*markdown.Element) {
	stack.Guard()
	take := func(kind wire.ProseKind) (e *markdown.Element) {
		if len(elements) > 0 && elements[0].Kind == kind {
			e, elements = elements[0], elements[1:]
		}
		return e
	}
	for len(elements) > 0 {
		question := take(wire.ProseParagraph)
		block := take(wire.ProseListing)
		switch {
		case block == nil && question == nil:
			l.add(parent, take(elements[0].Kind))
		case block == nil || !l.readListing(block):
			l.add(parent, question)
			l.add(parent, block)
		case l.tasks[len(l.tasks)-1].kind == wire.TaskExample:
			l.add(parent, question)
			l.addNode(parent, wire.ProseTask, "", len(l.tasks)-1)
		default:
			exercise := l.addNode(parent, wire.ProseTask, "", len(l.tasks)-1)
			l.add(exercise, question)
			if reason := take(wire.ProseQuote); reason != nil {
				l.addAll(l.addNode(exercise, wire.ProseReason, "", 0), reason.Children)
			}
		}
	}
}

// readListing reports whether a block of code has become the lesson's last task.
func (l *Lesson) readListing(block *markdown.Element) (isTask bool) {
	if block.Unclosed {
		l.complain(block.Line, "lesson.fence-unclosed")
	}
	words := strings.Fields(block.Info)
	return len(words) > 0 && strings.EqualFold(words[0], "rung") && l.addTask(fence{block.Line, words[1:], strings.Split(block.Text, "\n")})
}

// add adds an element, if there is one, and all inside it.
func (l *Lesson) add(parent holder, e *markdown.Element) {
	if e == nil {
		return
	}
	children := e.Children
	if e.Kind == wire.ProseLink && children == nil {
		children = []*markdown.Element{{Kind: wire.ProseText, Text: e.Text}}
	}
	switch {
	case e.Kind == wire.ProseLink && !isSafeLink(e.Text):
		l.complain(e.Line, "lesson.link", brief(e.Text))
	case children == nil || parent.depth < maxDepth:
		parent = l.addNode(parent, e.Kind, e.Text, e.Number)
	}
	first := len(l.nodes)
	l.addAll(parent, children)
	if e.Kind == wire.ProseHeading && e.Number == 1 && l.title == "" {
		l.title = brief(textOf(l.nodes[first:]))
	}
}

func textOf(nodes []wire.LessonNode) string {
	var text strings.Builder
	for _, node := range nodes {
		if node.Kind != wire.ProseLink {
			text.WriteString(node.Text)
		}
	}
	return text.String()
}

// isSafeLink accepts http, https and relative addresses. Browsers skip control
// characters and leading spaces, and read \ as /, so those could hide a scheme or a host.
func isSafeLink(address string) bool {
	if strings.ContainsFunc(address, unicode.IsControl) || strings.Contains(address, `\`) ||
		strings.HasPrefix(address, " ") || strings.HasPrefix(address, "//") {
		return false
	}
	if end := strings.IndexAny(address, ":/?#"); end >= 0 && address[end] == ':' {
		lower := strings.ToLower(address)
		return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
	}
	return true
}
