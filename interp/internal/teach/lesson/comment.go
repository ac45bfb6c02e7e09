package lesson

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

const commentOpen, commentClose = "<!--", "-->"

// commentParser reads an HTML comment that starts a line. Unlike goldmark's HTML blocks,
// it leaves what follows `-->` to be shown, and takes nothing if there is no `-->`.
type commentParser struct {
	parser.BlockParser
	lastClose int
}

func newCommentParser(source []byte) commentParser {
	return commentParser{parser.NewHTMLBlockParser(), bytes.LastIndex(source, []byte(commentClose))}
}

func (p commentParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(line[max(0, pc.BlockOffset()):], []byte(commentOpen)) || p.lastClose < segment.Start {
		return nil, parser.NoChildren
	}
	if _, rest, _ := bytes.Cut(line, []byte(commentClose)); !util.IsBlank(rest) {
		return nil, parser.NoChildren // it is part of a paragraph
	}
	comment := ast.NewHTMLBlock(ast.HTMLBlockKind2)
	comment.Value.AppendSegment(segment.WithStop(segment.Stop - len("\n")))
	reader.AdvanceToEOL()
	return comment, parser.NoChildren
}

func (commentParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	comment := node.(*ast.HTMLBlock)
	if bytes.Contains(comment.Value.Segments()[0].Bytes(reader.Source()), []byte(commentClose)) {
		return parser.Close
	}
	line, segment := reader.PeekLine()
	_, rest, closes := bytes.Cut(line, []byte(commentClose))
	if closes {
		comment.Value.AppendSegment(segment.WithStop(segment.Stop - len(rest)))
		reader.Advance(len(line) - len(bytes.TrimLeft(rest, " ")))
		return parser.Close
	}
	comment.Value.AppendSegment(segment.WithStop(segment.Stop - len("\n")))
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// inlineCommentParser is goldmark's parser of HTML in a sentence, for comments alone.
type inlineCommentParser struct {
	parser.InlineParser
	*document
}

func (p inlineCommentParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(line, []byte(commentOpen)) {
		return nil
	}
	comment := p.InlineParser.Parse(parent, reader, pc)
	if comment == nil {
		p.unclosedComments = append(p.unclosedComments, segment.Start)
	}
	return comment
}

// commentSpan is the stretch of the source that a node takes, if it is a comment.
func commentSpan(node ast.Node) (start, stop int, isComment bool) {
	switch node := node.(type) {
	case *ast.HTMLBlock:
		lines := node.Value.Segments()
		return lines[0].Start, lines[len(lines)-1].Stop, true
	case *ast.RawHTML:
		lines := node.Value.Indices()
		return lines[0].Start, lines[len(lines)-1].Stop, true
	}
	return 0, 0, false
}
