package tree

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
)

// shaped is a tree of n numbered calls, each under the parent that the function names.
func shaped(n int, parent func(i int) int) *wire.Tree {
	t := &wire.Tree{Evaluator: "eval07Lex", Legend: []wire.Definition{{Name: "E₁", Text: "∅[x := 1]"}}}
	for i := range n {
		t.Nodes = append(t.Nodes, wire.Judgement{Parent: parent(i), Rule: "App", Expression: fmt.Sprintf("call%d", i), Given: "E₁", Result: "0"})
	}
	t.Nodes[0].Parent = -1
	return t
}

const awkward = "\"</text><script> & % _ \\ \\end{document} {#$^~ ?` --\" 合計 año í λπ⟨□∘✗…⟩ 😀"

func shapes() map[string]*wire.Tree {
	marked := shaped(3, func(int) int { return 0 })
	marked.Nodes[1].Expression, marked.Legend[0].Text = awkward, awkward
	marked.Nodes[2].Expression = strings.Repeat("合", 56)
	return map[string]*wire.Tree{
		"deep":    shaped(1500, func(i int) int { return i - 1 }),
		"wide":    shaped(1500, func(int) int { return 0 }),
		"bushy":   shaped(1500, func(i int) int { return (i - 1) / 3 }),
		"awkward": marked,
	}
}

func TestText(t *testing.T) {
	want := `⟦call0⟧E₁ = 0
├ ⟦call1⟧E₁ = 0
│ └ ⟦call2⟧E₁ = 0
└ ⟦call3⟧E₁ = 0

E₁ = ∅[x := 1]
`
	if got := Text(shaped(4, func(i int) int { return []int{0, 0, 1, 0}[i] })); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEveryCallIsDrawnOnceInLinearSpace(t *testing.T) {
	call := regexp.MustCompile(`call\d+`)
	for name, shape := range shapes() {
		if name == "awkward" {
			continue
		}
		for format, drawing := range map[string]string{"text": Text(shape), "svg": SVG(shape), "latex": LaTeX(shape)} {
			calls, distinct := call.FindAllString(drawing, -1), map[string]bool{}
			for _, found := range calls {
				distinct[found] = true
			}
			if n := len(shape.Nodes); len(calls) != n || len(distinct) != n || len(drawing) > 400*n {
				t.Errorf("%s as %s: %d calls, %d distinct, in %d bytes; want %d", name, format, len(calls), len(distinct), len(drawing), n)
			}
		}
	}
}

func TestSVGKeepsTextAsTextAndApart(t *testing.T) {
	for name, shape := range shapes() {
		var picture struct {
			Width float64 `xml:"width,attr"`
			Texts []struct {
				X      float64 `xml:"x,attr"`
				Y      int     `xml:"y,attr"`
				Length float64 `xml:"textLength,attr"`
				Text   string  `xml:",chardata"`
			} `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(SVG(shape)), &picture); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		ends, all := map[int]float64{}, ""
		for _, text := range picture.Texts {
			if text.X < ends[text.Y] || text.X+text.Length > picture.Width {
				t.Fatalf("%s: %q overlaps its neighbour or the edge", name, text.Text)
			}
			ends[text.Y] = text.X + text.Length
			all += text.Text
		}
		if picture.Width > 2000 || !strings.Contains(all, shape.Nodes[1].String()) {
			t.Errorf("%s: %v pixels wide, or %q is missing", name, picture.Width, shape.Nodes[1])
		}
	}
}
