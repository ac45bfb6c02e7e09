package lesson

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	table "github.com/yuin/goldmark/v2/extension/ast"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/stack"
)

// maxDepth bounds the tree that the page builds. Deeper emphasis and links keep only their text.
const maxDepth = 32

// proseReader turns goldmark's tree into a lesson's nodes and tasks.
type proseReader struct {
	*Lesson
	links
	// reasons counts the reasons around the node that is being read.
	reasons int
}

// holder is a node to which others are being added.
type holder struct{ index, depth int }

func (l *Lesson) readProse(text string) {
	l.document = parseMarkdown(text)
	r := &proseReader{Lesson: l, links: newLinks()}
	r.addBlocks(holder{index: -1}, l.document.root)
	if len(l.nodes) == 0 {
		l.complain(1, "lesson.empty")
	}
	for _, offset := range l.document.unclosedComments {
		l.complain(l.document.lineAt(offset), "lesson.comment-unclosed")
	}
	r.settleLinks()
}

func (r *proseReader) addNode(parent holder, kind wire.ProseKind, text string, number int) holder {
	r.nodes = append(r.nodes, wire.LessonNode{Kind: kind, Parent: parent.index, Text: text, Number: number})
	return holder{len(r.nodes) - 1, parent.depth + 1}
}

// addBlocks gives an exercise the paragraph before it as its question, and the quote after it as its reason.
func (r *proseReader) addBlocks(parent holder, container ast.Node) {
	blocks := slices.DeleteFunc(slices.Collect(container.Children()), r.hide)
	take := func(kind ast.NodeKind) (block ast.Node) {
		if len(blocks) > 0 && blocks[0].Kind() == kind {
			block, blocks = blocks[0], blocks[1:]
		}
		return block
	}
	for len(blocks) > 0 {
		question := take(ast.KindParagraph)
		listing := take(ast.KindCodeBlock)
		switch {
		case listing == nil && question == nil:
			r.add(parent, take(blocks[0].Kind()))
		case listing == nil || !r.readListing(listing.(*ast.CodeBlock)):
			r.add(parent, question)
			r.add(parent, listing)
		case r.tasks[len(r.tasks)-1].kind == wire.TaskExample:
			r.add(parent, question)
			r.addNode(parent, wire.ProseTask, "", len(r.tasks)-1)
		default:
			exercise := r.addNode(parent, wire.ProseTask, "", len(r.tasks)-1)
			r.add(exercise, question)
			if !r.handout {
				r.addReason(exercise, take(ast.KindBlockquote))
			}
		}
	}
}

func (r *proseReader) addReason(exercise holder, quote ast.Node) {
	if quote == nil {
		return
	}
	r.withhold(quote.Pos(), r.document.startOf(r.document.after[quote])-len("\n"))
	r.reasons++
	r.addBlocks(r.addNode(exercise, wire.ProseReason, "", 0), quote)
	r.reasons--
}

// hide reports whether a node shows nothing: a comment, a paragraph of comments, or the definition of a link.
func (r *proseReader) hide(node ast.Node) bool {
	if start, stop, isComment := commentSpan(node); isComment {
		r.withhold(start, stop)
		return true
	}
	switch node := node.(type) {
	case *ast.LinkReferenceDefinition:
		r.definitions = append(r.definitions, node)
		return true
	case *ast.Paragraph:
		for child := range node.Children() {
			text, isText := child.(*ast.Text)
			if !r.hide(child) && (!isText || strings.Trim(text.Value.Str(r.document.source), " \t") != "") {
				return false
			}
		}
		return true
	}
	return false
}

// plainKinds has the nodes that need nothing but their children.
var plainKinds = map[ast.NodeKind]wire.ProseKind{
	ast.KindEmphasis: wire.ProseEmphasis, ast.KindStrong: wire.ProseStrong, ast.KindThematicBreak: wire.ProseRule,
}

// add adds a node, if there is one, and all inside it.
func (r *proseReader) add(parent holder, node ast.Node) {
	stack.Guard()
	source := r.document.source
	switch node := node.(type) {
	case nil:
	case *ast.Paragraph:
		r.checkMistypedFence(node)
		r.addInlines(r.addNode(parent, wire.ProseParagraph, "", 0), node)
	case *ast.Heading:
		r.addHeading(parent, node)
	case *ast.Blockquote:
		r.addBlocks(r.addNode(parent, wire.ProseQuote, "", 0), node)
	case *ast.List:
		if node.IsOrdered() {
			r.addBlocks(r.addNode(parent, wire.ProseNumbers, "", node.Start), node)
		} else {
			r.addBlocks(r.addNode(parent, wire.ProseBullets, "", 0), node)
		}
	case *ast.ListItem:
		r.addBlocks(r.addNode(parent, wire.ProseItem, "", 0), node)
	case *ast.CodeBlock:
		r.addNode(parent, wire.ProseListing, strings.TrimSuffix(node.Value.Str(source), "\n"), 0)
	case *table.Table:
		r.addBlocks(r.addNode(parent, wire.ProseTable, "", 0), node)
	case *table.TableHeader:
		r.addRow(parent, node, wire.ProseHeadCell)
	case *table.TableBody:
		r.addBlocks(parent, node)
	case *table.TableRow:
		r.addRow(parent, node, wire.ProseCell)
	case *ast.CodeSpan:
		r.addNode(parent, wire.ProseCode, node.Value.Value(source), 0)
	case *ast.Link:
		r.addLink(parent, node, node.Destination.Value(source), "")
	case *ast.Image:
		r.addLink(parent, node, node.Destination.Value(source), "")
	case *ast.AutoLink:
		r.addLink(parent, node, node.Destination.Value(source), node.Label.Value(source))
	default:
		r.addInlines(r.nest(parent, plainKinds[node.Kind()], ""), node)
	}
}

// nest adds a node that is to hold text, unless that would be too deep.
func (r *proseReader) nest(parent holder, kind wire.ProseKind, text string) holder {
	if parent.depth >= maxDepth {
		return parent
	}
	return r.addNode(parent, kind, text, 0)
}

// addInlines joins the pieces into which goldmark cuts a stretch of text.
func (r *proseReader) addInlines(parent holder, container ast.Node) {
	var pending strings.Builder
	flush := func() {
		if pending.Len() > 0 {
			r.addNode(parent, wire.ProseText, pending.String(), 0)
			pending.Reset()
		}
	}
	for child := range container.Children() {
		if text, isText := child.(*ast.Text); isText {
			pending.WriteString(text.Value.Value(r.document.source))
			if text.HardLineBreak() {
				flush()
				r.addNode(parent, wire.ProseBreak, "", 0)
			} else if text.SoftLineBreak() {
				pending.WriteString(r.document.softBreak(text.Pos()))
			}
		} else if !r.hide(child) {
			flush()
			r.add(parent, child)
		}
	}
	flush()
}

func (r *proseReader) addHeading(parent holder, node *ast.Heading) {
	heading := r.addNode(parent, wire.ProseHeading, "", node.Level)
	r.addInlines(heading, node)
	var text strings.Builder
	for _, inside := range r.nodes[heading.index:] {
		if inside.Kind != wire.ProseLink {
			text.WriteString(inside.Text)
		}
	}
	r.nodes[heading.index].Anchor = r.newAnchor(text.String())
	if node.Level == 1 && r.title == "" {
		r.title = brief(text.String())
	}
}

var alignments = map[table.Alignment]string{table.AlignLeft: "left", table.AlignCenter: "center", table.AlignRight: "right"}

func (r *proseReader) addRow(parent holder, node ast.Node, kind wire.ProseKind) {
	row, shownTo := r.addNode(parent, wire.ProseRow, "", 0), node.Pos()
	for child := range node.Children() {
		cell := child.(*table.TableCell)
		added := r.addNode(row, kind, "", 0)
		r.nodes[added.index].Align = alignments[cell.Alignment]
		r.addInlines(added, cell)
		for _, content := range cell.Source() {
			shownTo = content.Stop
		}
	}
	// Cells past the last column are not shown, and a comment at the end of a row is one.
	lineEnd := r.document.startOf(r.document.lineAt(shownTo)+1) - len("\n")
	if bar := slices.Index(r.document.source[shownTo:lineEnd], '|'); bar >= 0 {
		r.withhold(shownTo+bar+1, lineEnd)
	}
}
