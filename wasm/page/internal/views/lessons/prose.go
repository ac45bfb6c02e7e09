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
	v.lesson, v.progress = lesson, ui.El("span#lesson-progress.muted")
	article := ui.El("article.lesson")
	if lesson.Language != "" {
		ui.Add(article, ui.Attr("lang", lesson.Language))
	}
	mistakes, status, warnings := ui.El("div#mistakes", problems(lesson.Problems)), ui.El("span#checked.muted"), ui.El("div")
	var above, below ui.Element
	switch {
	case lesson.isCourse():
		below = v.teachersPanel(lesson, status, warnings)
	case !lesson.Handout:
		above = v.teachersPanel(lesson, status, warnings)
	}
	v.present(ui.El("div.toolbar", toContents(), ui.El("span.spacer"), v.progress),
		mistakes, above, article, v.handInPanel(lesson), v.pager(lesson), below)
	v.drawProse(article)
	v.showProgress()
	v.goToHeading(v.heading)
	if !lesson.isCourse() {
		v.check(lesson, mistakes, status, warnings)
	}
}

func (v *view) showProgress() {
	if v.progress == nil {
		return
	}
	switch done, exercises := v.notebook.Progress(v.lesson.Lesson); {
	case exercises == 0:
	case v.lesson.Handout:
		ui.Fill(v.progress, ui.Say("course.answered-count", done, exercises))
	default:
		ui.Fill(v.progress, ui.Say("course.progress", done, exercises))
	}
}

func (v *view) drawProse(article ui.Element) {
	nodes := v.lesson.Nodes
	holders := make([]ui.Element, len(nodes))
	counts := map[bool]int{}
	for i, node := range nodes {
		parent := article
		if node.Parent >= 0 {
			parent = holders[node.Parent]
		}
		switch {
		case node.Kind == wire.ProseText:
			ui.Add(parent, node.Text)
		case node.Kind == wire.ProseTask:
			task := v.lesson.Tasks[node.Number]
			counts[task.Kind == wire.TaskExample]++
			v.cards = append(v.cards, v.addCard(parent, task, counts[task.Kind == wire.TaskExample]))
			holders[i] = v.cards[node.Number].question
		case node.Kind == wire.ProseReason:
			holders[i] = v.cards[nodes[node.Parent].Number].reason
		case node.Kind == wire.ProseTable:
			holders[i] = v.element(node)
			ui.Add(parent, ui.El("div.scrolls", ui.Attr("tabindex", 0), holders[i]))
		default:
			holders[i] = v.element(node)
			ui.Add(parent, holders[i])
		}
	}
}

func (v *view) element(node wire.LessonNode) ui.Element {
	switch {
	case node.Kind == wire.ProseHeading: // the page's own name is its h1
		v.headings[node.Anchor] = ui.El("h"+strconv.Itoa(min(node.Number+1, 6)), ui.Attr("tabindex", -1))
		return v.headings[node.Anchor]
	case node.Kind == wire.ProseNumbers:
		return ui.El("ol", ui.Attr("start", node.Number))
	case node.Kind == wire.ProseListing:
		return ui.El("pre.listing", ui.Attr("tabindex", 0), node.Text)
	case node.Kind == wire.ProseLink:
		return v.anchor(node)
	case node.Align != "":
		return ui.El(tags[node.Kind], ui.Attr("data-align", node.Align))
	}
	return ui.El(tags[node.Kind], node.Text)
}

func (v *view) anchor(node wire.LessonNode) ui.Element {
	target, inPage := v.lesson.follow(node.Text)
	switch {
	case node.Anchor != "":
		// The address does not change if it names this heading already.
		return ui.El("a", ui.Attr("href", v.lesson.hrefOf(node.Anchor)), ui.On("click", func(ui.Event) {
			if v.heading == node.Anchor {
				v.goToHeading(node.Anchor)
			}
		}))
	case target == "" || inPage && !strings.Contains(target, "="): // it names neither a heading nor parameters
		return ui.El("span")
	case inPage:
		return ui.El("a", ui.Attr("href", target))
	}
	return ui.El("a", ui.Attr("href", target), ui.Attr("target", "_blank"), ui.Attr("rel", "noopener noreferrer"))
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
