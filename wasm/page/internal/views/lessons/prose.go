//go:build js && wasm

package lessons

import (
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// tags has the element for each kind of node that needs nothing more.
var tags = map[wire.ProseKind]string{
	wire.ProseParagraph: "p", wire.ProseQuote: "blockquote", wire.ProseBullets: "ul", wire.ProseItem: "li",
	wire.ProseRule: "hr", wire.ProseBreak: "br", wire.ProseCode: "code", wire.ProseEmphasis: "em", wire.ProseStrong: "strong",
	wire.ProseTable: "table", wire.ProseRow: "tr", wire.ProseHeadCell: "th", wire.ProseCell: "td",
}

func (v *view) drawLesson(lesson opened) {
	article := ui.El("article.lesson")
	if lesson.Language != "" {
		ui.Add(article, ui.Attr("lang", lesson.Language))
	}
	progress := ui.El("span#lesson-progress.muted")
	showProgress := func() {
		if solved, exercises := v.notebook.Progress(lesson.Tasks); exercises > 0 {
			ui.Fill(progress, ui.Say("course.progress", solved, exercises))
		}
	}
	showProgress()
	v.present(ui.El("div.toolbar", toContents(), ui.El("span.spacer"), progress), problems(lesson), article, v.pager(lesson))

	holders := make([]ui.Element, len(lesson.Nodes))
	counts := map[bool]int{}
	for i, node := range lesson.Nodes {
		parent := article
		if node.Parent >= 0 {
			parent = holders[node.Parent]
		}
		switch node.Kind {
		case wire.ProseText:
			ui.Add(parent, node.Text)
		case wire.ProseTask:
			task := lesson.Tasks[node.Number]
			counts[task.Kind == wire.TaskExample]++
			v.cards = append(v.cards, v.addCard(parent, lesson, task, counts[task.Kind == wire.TaskExample], showProgress))
			holders[i] = v.cards[node.Number].question
		case wire.ProseReason:
			holders[i] = v.cards[lesson.Nodes[node.Parent].Number].reason
		default:
			holders[i] = element(lesson, node)
			ui.Add(parent, holders[i])
		}
	}
}

func element(lesson opened, node wire.LessonNode) ui.Element {
	switch node.Kind {
	case wire.ProseHeading: // the page's own name is its h1
		return ui.El("h" + strconv.Itoa(min(node.Number+1, 6)))
	case wire.ProseNumbers:
		return ui.El("ol", ui.Attr("start", node.Number))
	case wire.ProseListing:
		return ui.El("pre.listing", ui.Attr("tabindex", 0), node.Text)
	case wire.ProseLink:
		return anchor(lesson, node.Text)
	}
	return ui.El(tags[node.Kind], node.Text)
}

func anchor(lesson opened, address string) ui.Element {
	target, inPage := lesson.follow(address)
	switch {
	case target == "" || inPage && !strings.Contains(target, "="): // the page's # holds parameters, not headings
		return ui.El("span")
	case inPage:
		return ui.El("a", ui.Attr("href", target))
	}
	return ui.El("a", ui.Attr("href", target), ui.Attr("target", "_blank"), ui.Attr("rel", "noopener noreferrer"))
}

func problems(lesson opened) ui.Element {
	if len(lesson.Problems) == 0 {
		return nil
	}
	box := ui.El("div.problem", ui.Attr("role", "alert"), ui.El("p", ui.El("strong", ui.Say("course.problems"))))
	for _, problem := range lesson.Problems {
		ui.Add(box, ui.El("p", ui.Say("course.line", problem.Line), " ", ui.Prose(problem.Message)))
	}
	return box
}

func (v *view) pager(lesson opened) ui.Element {
	pager := ui.El("nav.toolbar.pager", ui.Attr("aria-label", ui.Text("course.title")))
	if previous := v.contents.Beside(lesson.lesson, -1); previous != "" {
		ui.Add(pager, ui.El("a.button", ui.Attr("href", place{lesson: previous}.href()), ui.Say("course.previous")))
	}
	ui.Add(pager, ui.El("span.spacer"))
	if next := v.contents.Beside(lesson.lesson, 1); next != "" {
		ui.Add(pager, ui.El("a.button.primary", ui.Attr("href", place{lesson: next}.href()), ui.Say("course.next")))
	} else {
		ui.Add(pager, toContents())
	}
	return pager
}
