//go:build js && wasm

package derivation

import (
	"slices"
	"strconv"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/outline"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const (
	// Only this many rows are in the document, around the chosen one.
	windowRows = 200
	pageRows   = 10
	// Only this many levels, around the chosen row's, are indented. Other rows show their depth as a number.
	indentedLevels = 16
)

// rows is the tree widget.
type rows struct {
	id                 string
	list, above, below ui.Element
	outline            *outline.Outline
	onChoose           func()
	// first is the row at which the window starts, and drawn the calls in it.
	first int
	// margin is the depth that is not indented.
	margin   int
	drawn    []int
	selected ui.Element
}

func newRows(id string, onChoose func()) *rows {
	r := &rows{id: id, onChoose: onChoose, list: ui.Scroller("div#"+id+".derivation", ui.Text("derive.tree"))}
	ui.Add(r.list, ui.Attr("role", "tree"), ui.On("keydown", r.press), ui.On("click", r.click))
	r.above = ui.Button(".quiet", func() { r.goToRow(r.first - 1) })
	r.below = ui.Button(".quiet", func() { r.goToRow(r.first + windowRows) })
	return r
}

func (r *rows) load(o *outline.Outline) {
	r.outline, r.first, r.margin, r.drawn = o, 0, 0, nil
	r.update()
}

func (r *rows) goToRow(row int) {
	r.list.Focus()
	r.apply(func() { r.outline.Chosen = r.outline.Rows[row] })
}

func (r *rows) press(event ui.Event) {
	o, key := r.outline, event.Underlying()
	move := func(rows int) func() { return func() { o.Move(rows) } }
	action := map[string]func(){
		"ArrowUp": move(-1), "ArrowDown": move(1), "PageUp": move(-pageRows), "PageDown": move(pageRows),
		"Home": move(-len(o.Rows)), "End": move(len(o.Rows)),
		"ArrowLeft": o.Out, "ArrowRight": o.In, "Enter": o.Toggle, " ": o.Toggle, "*": o.UnfoldAll,
	}[key.Get("key").String()]
	if action != nil && !key.Get("ctrlKey").Bool() && !key.Get("metaKey").Bool() && !key.Get("altKey").Bool() {
		event.PreventDefault()
		r.apply(action)
	}
}

func (r *rows) click(event ui.Event) {
	target := event.Underlying().Get("target")
	row := target.Call("closest", "[data-call]")
	if row.IsNull() {
		return
	}
	r.apply(func() {
		r.outline.Chosen, _ = strconv.Atoi(row.Call("getAttribute", "data-call").String())
		if target.Call("matches", ".fold").Bool() {
			r.outline.Toggle()
		}
	})
}

// apply changes the outline and shows the change.
func (r *rows) apply(change func()) {
	change()
	r.update()
}

func (r *rows) update() {
	o := r.outline
	if row := o.Row(); row < r.first || row >= r.first+windowRows {
		r.first = row - windowRows/2
	}
	r.first = max(min(r.first, len(o.Rows)-windowRows), 0)
	window := o.Rows[r.first:min(r.first+windowRows, len(o.Rows))]
	if depth := o.Calls[o.Chosen].Depth; depth < r.margin || depth >= r.margin+indentedLevels {
		r.margin, r.drawn = max(depth-indentedLevels/2, 0), nil
	}
	if !slices.Equal(window, r.drawn) {
		r.draw(window)
	}
	showCount(r.above, "derive.rows-above", r.first)
	showCount(r.below, "derive.rows-below", len(o.Rows)-r.first-len(window))
	ui.Add(r.selected, ui.Attr("aria-selected", false))
	r.selected = r.list.QuerySelector("#" + r.rowID(o.Chosen))
	ui.Add(r.selected, ui.Attr("aria-selected", true), expanded(o.Calls[o.Chosen]))
	ui.Add(r.list, ui.Attr("aria-activedescendant", r.rowID(o.Chosen)))
	ui.ScrollTo(r.list, r.selected, r.selected)
	r.onChoose()
}

func showCount(button ui.Element, id string, count int) {
	ui.Fill(button, ui.Flag("hidden", count == 0), ui.Say(id, message.Count(count)))
}

func (r *rows) draw(window []int) {
	elements := make([]ui.Element, len(window))
	for n, i := range window {
		elements[n] = r.row(i)
	}
	scrolled := r.list.Underlying().Get("scrollTop")
	ui.Fill(r.list, elements)
	r.list.Underlying().Set("scrollTop", scrolled)
	r.drawn, r.selected = window, elements[0]
}

func (r *rows) row(i int) ui.Element {
	call, node := r.outline.Calls[i], r.outline.Nodes[i]
	siblings := len(r.outline.Roots)
	if node.Parent >= 0 {
		siblings = len(r.outline.Calls[node.Parent].Premises)
	}
	fold := ui.El("span.fold", ui.Attr("aria-hidden", true))
	indent := min(max(call.Depth-r.margin, 0), indentedLevels)
	if indent != call.Depth-r.margin {
		ui.Add(fold, ui.Attr("data-depth", call.Depth))
	}
	return ui.El("div#"+r.rowID(i), ui.Attr("role", "treeitem"), ui.Attr("data-call", i), ui.Attr("aria-selected", false),
		ui.Attr("aria-level", call.Depth+1), ui.Attr("aria-posinset", call.Position), ui.Attr("aria-setsize", siblings),
		expanded(call), ui.Flag("data-failed", node.Failed), ui.Attr("style", "--indent:"+strconv.Itoa(indent)),
		fold, ui.El("span", node.Head(), ui.El("span.given", node.Given), " ", ui.El("span.gives", "= "+node.Result)))
}

func (r *rows) rowID(call int) string { return r.id + "-call-" + strconv.Itoa(call) }

func expanded(call outline.Call) any {
	if len(call.Premises) == 0 {
		return nil
	}
	return ui.Attr("aria-expanded", call.Open)
}
