package lesson

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// Past these bounds marks are plain text. They keep goldmark's time linear, and its
// recursion, which does not call stack.Guard, shallow.
const (
	maxContainers   = 8
	maxMarksInBlock = 400
)

// document is a lesson's text and goldmark's tree of it.
type document struct {
	source     []byte
	lineStarts []int
	root       ast.Node
	// after has the first line past each quote, and past each listing whose fence is closed.
	after map[ast.Node]int
	// unclosedComments are the offsets of each `<!--` that hides nothing.
	unclosedComments []int
}

// parseMarkdown reads CommonMark with tables. HTML other than comments has no parser, and so stays text.
func parseMarkdown(prose string) *document {
	d := &document{after: map[ast.Node]int{}}
	for line := range strings.Lines(prose) {
		d.lineStarts = append(d.lineStarts, len(d.source))
		d.source = append(d.source, expandIndent(strings.TrimSuffix(line, "\n"))+"\n"...)
	}
	d.lineStarts = append(d.lineStarts, len(d.source))
	d.root = parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(inOrder[parser.BlockParser](
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
			containerParser{parser.NewListParser(), d}, parser.NewListItemParser(),
			parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), fenceParser{parser.NewFencedCodeBlockParser(), d},
			containerParser{parser.NewBlockquoteParser(), d}, newCommentParser(d.source), parser.NewParagraphParser())...),
		parser.WithInlineParsers(inOrder[parser.InlineParser](
			inlineCommentParser{parser.NewRawHTMLParser(), d}, &markCounter{},
			parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(),
			parser.NewEmphasisParser(parser.WithParseDelimiterFunc(parseDelimiter)))...),
		parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](
			parser.LinkReferenceParagraphTransformer, sparseTableGuard{})...),
		parser.WithExtensions(extension.NewTableParser()),
	).Parse(d.source)
	return d
}

func inOrder[T any](parsers ...T) (ordered []util.PrioritizedValue[T]) {
	for i, p := range parsers {
		ordered = append(ordered, util.Prioritized(p, i))
	}
	return ordered
}

// expandIndent turns the tabs that start a line into spaces, in code too: exercises' ids depend on it.
func expandIndent(line string) string {
	content := strings.TrimLeft(line, " \t")
	width, _ := util.IndentWidth([]byte(line), 0)
	return strings.Repeat(" ", width) + content
}

// lineAt is the number of the line that holds an offset.
func (d *document) lineAt(offset int) int { return max(1, sort.SearchInts(d.lineStarts, offset+1)) }

func (d *document) startOf(line int) int { return d.lineStarts[min(line, len(d.lineStarts))-1] }

func (d *document) currentLine(reader text.Reader) int {
	_, position := reader.Position()
	return d.lineAt(position.Start)
}

// containerParser opens lists or quotes to a bounded depth, and notes where they end.
type containerParser struct {
	parser.BlockParser
	*document
}

func (p containerParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindListItem || n.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth >= maxContainers {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func (p containerParser) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	p.after[node] = p.currentLine(reader)
	p.BlockParser.Close(node, reader, pc)
}

// fenceParser notes the closing fences, of which goldmark's tree keeps no trace.
type fenceParser struct {
	parser.BlockParser
	*document
}

func (p fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line := p.currentLine(reader)
	state := p.BlockParser.Continue(node, reader, pc)
	if state == parser.Close {
		p.after[node] = line + 1
	}
	return state
}

// markCounter comes before the parsers of inline marks, and takes a block's marks as text once there are too many.
type markCounter struct {
	block ast.Node
	marks int
}

func (*markCounter) Trigger() []byte { return []byte("*_`[]<") }

func (c *markCounter) Parse(block ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if block != c.block {
		*c = markCounter{block: block}
	}
	line, segment := reader.PeekLine()
	run := markRun(line)
	if c.marks += run; c.marks <= maxMarksInBlock {
		return nil
	}
	reader.Advance(run)
	return ast.NewText(text.NewSingleLineValueFromSegment(segment.WithStop(segment.Start+run), reader.Decoder()))
}

// markRun counts how often a line starts with its first byte.
func markRun(line []byte) int { return len(line) - len(bytes.TrimLeft(line, string(line[:1]))) }

// parseDelimiter follows CommonMark, except for asterisks next to East Asian text. That has no
// spaces between words, so CommonMark would find no emphasis in `これは**「継続」**と呼ぶ`.
func parseDelimiter(reader text.Reader, minimum int, processor parser.DelimiterProcessor, pc parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	after, _ := utf8.DecodeRune(line[markRun(line):])
	if line[0] == '*' && (util.IsEastAsianWideRune(reader.PrecedingCharacter()) || util.IsEastAsianWideRune(after)) {
		return parser.ParseDelimiterSimple(reader, minimum, processor, pc)
	}
	return parser.ParseDelimiter(reader, minimum, processor, pc)
}

// softBreak is what the end of the line at an offset reads as: nothing between two East Asian characters.
func (d *document) softBreak(offset int) string {
	const marks = " >*_`[]"
	next := d.startOf(d.lineAt(offset) + 1)
	before, _ := utf8.DecodeLastRune(bytes.TrimRight(d.source[:next-1], marks))
	after, _ := utf8.DecodeRune(bytes.TrimLeft(d.source[next:], marks))
	if util.IsEastAsianWideRune(before) && util.IsEastAsianWideRune(after) {
		return ""
	}
	return "\n"
}

// sparseTableGuard keeps a paragraph from becoming a table with more cells than it has bytes.
// Short rows are filled up, so a wide head over many of them would take quadratic space.
type sparseTableGuard struct{}

func (sparseTableGuard) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines, columns, size := paragraph.Source(), 0, 0
	for _, line := range lines {
		columns, size = max(columns, bytes.Count(line.Bytes(reader.Source()), []byte("|"))), size+line.Len()
	}
	if columns*len(lines) > size {
		// A paragraph that has left the tree goes through no later transformer.
		same := ast.NewParagraph()
		same.SetSource(lines)
		paragraph.Parent().ReplaceChild(paragraph, same)
	}
}
