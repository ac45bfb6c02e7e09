package lesson

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/rung/rung/internal/wire"
)

// maxLinkBytes bounds all addresses together, since each use of a reference repeats its address.
const maxLinkBytes = 4 * maxKiB << 10

// links is what is known of a lesson's links and headings while it is read.
type links struct {
	// anchors counts the headings that have asked for each name.
	anchors     map[string]int
	toHeadings  []headingLink
	definitions []*ast.LinkReferenceDefinition
	// public has the addresses that are linked to from outside the reasons.
	public    map[string]bool
	linkBytes int
}

type headingLink struct{ node, line int }

func newLinks() links { return links{anchors: map[string]int{}, public: map[string]bool{}} }

// newAnchor names a heading as GitHub does: "What is `x`?" is what-is-x, and a second one what-is-x-1.
func (l *links) newAnchor(heading string) string {
	name := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.N):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading))
	anchor := name
	for l.anchors[anchor] > 0 {
		anchor = name + "-" + strconv.Itoa(l.anchors[name])
		l.anchors[name]++
	}
	l.anchors[anchor]++
	return anchor
}

// addLink adds a link or an image. One with nothing inside shows its label, or else its address.
func (r *proseReader) addLink(parent holder, node ast.Node, address, label string) {
	line := r.document.lineAt(node.Pos())
	switch r.linkBytes += len(address); {
	case r.linkBytes > maxLinkBytes:
		r.complain(line, "lesson.too-long", maxKiB)
		address = ""
	case !isSafeLink(address):
		r.complain(line, "lesson.link", brief(address))
	case parent.depth < maxDepth:
		parent = r.addNode(parent, wire.ProseLink, address, 0)
		r.public[address] = r.public[address] || r.reasons == 0
		if len(address) > 1 && address[0] == '#' && !strings.Contains(address, "=") {
			r.toHeadings = append(r.toHeadings, headingLink{parent.index, line})
		}
	}
	if !node.HasChildren() {
		r.addNode(parent, wire.ProseText, cmp.Or(label, address), 0)
	}
	r.addInlines(parent, node)
}

// settleLinks does what needs the whole lesson: it finds the headings that are linked to,
// and the definitions that no student's link uses, which authors write as comments.
func (r *proseReader) settleLinks() {
	for _, link := range r.toHeadings {
		node := &r.nodes[link.node]
		name, _ := url.PathUnescape(node.Text[len("#"):])
		if name = strings.ToLower(name); name != "" && r.anchors[name] > 0 {
			node.Anchor = name
		} else {
			r.complain(link.line, "lesson.no-such-heading", brief(node.Text))
		}
	}
	d := r.document
	for _, definition := range r.definitions {
		// `[//]: # (a remark)` has an address that a link may have too.
		if address := definition.Destination.Value(d.source); !r.public[address] || len(address) <= len("#") {
			stop := max(definition.Pos(), definition.Destination.Index().Stop)
			for _, line := range definition.Title.Indices() {
				stop = max(stop, line.Stop)
			}
			r.withhold(definition.Pos(), d.startOf(d.lineAt(stop)+1)-len("\n"))
		}
	}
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
