//go:build js && wasm

package lessons

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"syscall/js"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// place says where a lesson is. With neither a lesson nor a file, it is the contents.
type place struct {
	lesson  string // a name in the course, or an address on this site
	file    string // the name of a file that was opened in this browser
	marks   bool   // it is the table of the lesson's marks that is shown
	edition int
}

func (p place) isContents() bool { return p.lesson == "" && p.file == "" }

func (p place) isAddress() bool { return p.file == "" && strings.ContainsAny(p.lesson, "./") }

func (p place) isCourse() bool { return p.file == "" && !p.isAddress() }

func (p place) params() link.Params {
	params := link.Params{"lesson": p.lesson, "file": p.file}
	if p.marks {
		params["marks"] = "1"
	}
	return params
}

func (p place) href() string { return p.hrefOf("") }

// hrefOf links to a heading of the lesson.
func (p place) hrefOf(heading string) string {
	params := p.params()
	params["view"], params["heading"] = Name, heading
	return href(params)
}

// href writes a link within the page. An embedded page stays in its compact form.
func href(params link.Params) string {
	if ui.Wrap(ui.Document().Get("documentElement")).HasAttribute("data-embed") {
		params["embed"] = "1"
	}
	return "#" + params.Encode()
}

func location() js.Value { return js.Global().Get("location") }

// visit follows a link within the page, so that the browser's Back button returns.
func visit(fragment string) { location().Set("hash", fragment) }

// resolve reads an address as the browser would from base, and says whether it is on this site.
func resolve(address, base string) (absolute string, onThisSite bool) {
	_ = host.Try(func() { // an address that cannot be read stays empty
		resolved := js.Global().Get("URL").New(address, base)
		absolute = resolved.Get("href").String()
		onThisSite = strings.HasPrefix(absolute, "http") && resolved.Get("origin").Equal(location().Get("origin"))
	})
	return absolute, onThisSite
}

// url is the address from which the lesson's relative links start.
func (p place) url() (absolute string, onThisSite bool) {
	page := location().Get("href").String()
	if p.isAddress() {
		return resolve(p.lesson, page)
	}
	return page, true
}

// follow gives the address for a link in the lesson, and says whether it stays in the page.
func (p place) follow(address string) (target string, inPage bool) {
	base, _ := p.url()
	file, heading, _ := strings.Cut(address, "#")
	heading, _ = url.PathUnescape(strings.ToLower(heading))
	absolute, onThisSite := resolve(file, base)
	name, _ := url.PathUnescape(path.Base(file))
	isLesson := strings.HasSuffix(file, ".md")
	switch {
	case strings.HasPrefix(address, "#"):
		return address, true
	case isLesson && p.isAddress() && onThisSite:
		return place{lesson: absolute}.hrefOf(heading), true
	case !isLesson || strings.Contains(file, ":"):
		absolute, _ = resolve(address, base)
		return absolute, false
	case p.file != "":
		return place{file: name}.hrefOf(heading), true
	}
	return place{lesson: strings.TrimSuffix(name, ".md")}.hrefOf(heading), true
}

// opened is a lesson's text, and what the engine has read in it.
type opened struct {
	place
	text string
	*wire.Lesson
}

// load finds a lesson and has the engine read it. If that fails, the sheet says why.
func (v *view) load(p place, use func(opened)) {
	read := func(text string) {
		v.worker.Queue(interp.Request{Command: "lesson", Source: text}, worker.Handlers{Done: func(response interp.Response) {
			if response.Error != nil {
				v.fail(ui.Prose(response.Error.Message))
				return
			}
			response.Lesson.Title = cmp.Or(response.Lesson.Title, p.file, p.lesson)
			use(opened{p, text, response.Lesson})
		}})
	}
	switch address, onThisSite := p.url(); {
	case p.file != "":
		text, found := v.notebook.File(p.file)
		if !found {
			v.fail(ui.Say("course.no-such-file", p.file))
			return
		}
		read(text)
	case !onThisSite:
		v.fail(ui.Say("course.other-site", p.lesson))
	case p.isAddress():
		ui.FetchText(address, v.whenRead(read))
	case slices.Contains(v.contents.Lessons(), p.lesson):
		host.ReadFile("lessons/"+string(ui.Language)+"/"+p.lesson+".md", v.whenRead(read))
	default:
		v.fail(ui.Say("course.no-such-lesson", p.lesson))
	}
}
