package markdown

import (
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"

	"github.com/rung/rung/internal/wire"
)

// render writes elements as goldmark does, but for what normalise takes out.
func render(elements []*Element) string {
	var out strings.Builder
	for _, e := range elements {
		inside := render(e.Children)
		switch e.Kind {
		case wire.ProseText:
			out.WriteString(e.Text)
		case wire.ProseCode:
			out.WriteString("<code>" + e.Text + "</code>")
		case wire.ProseListing:
			class := ""
			if language, _, _ := strings.Cut(e.Info, " "); language != "" {
				class = ` class="language-` + language + `"`
			}
			out.WriteString("<pre><code" + class + ">" + e.Text + "</code></pre>")
		case wire.ProseLink:
			out.WriteString(`<a href="` + e.Text + `">` + inside + "</a>")
		case wire.ProseHeading:
			fmt.Fprintf(&out, "<h%d>%s</h%[1]d>", e.Number, inside)
		case wire.ProseNumbers:
			out.WriteString(strings.Replace(fmt.Sprintf(`<ol start="%d">%s</ol>`, e.Number, inside), `<ol start="1">`, "<ol>", 1))
		case wire.ProseRule:
			out.WriteString("<hr>")
		case wire.ProseBreak:
			out.WriteString("<br>")
		default:
			tag := map[wire.ProseKind]string{
				wire.ProseParagraph: "p", wire.ProseQuote: "blockquote", wire.ProseBullets: "ul", wire.ProseItem: "li",
				wire.ProseEmphasis: "em", wire.ProseStrong: "strong",
			}[e.Kind]
			out.WriteString("<" + tag + ">" + inside + "</" + tag + ">")
		}
	}
	return out.String()
}

var (
	titles         = regexp.MustCompile(` title="[^"]*"`)
	lineEndsAtTags = regexp.MustCompile(`\n*(</?[a-z][^>]*>)\n*`)
)

// normalise drops titles and the line ends around tags. Our items always hold
// paragraphs and goldmark's only sometimes, so a text with lists is compared without them.
func normalise(markup string) string {
	if strings.Contains(markup, "<li>") {
		markup = strings.NewReplacer("<p>", "", "</p>\n", "\n", "</p>", "\n").Replace(markup)
	}
	return strings.TrimSpace(lineEndsAtTags.ReplaceAllString(titles.ReplaceAllString(markup, ""), "$1"))
}

func agree(t *testing.T, text string) {
	t.Helper()
	var markup strings.Builder
	if err := goldmark.Convert([]byte(text), &markup); err != nil {
		t.Fatal(err)
	}
	if got, want := normalise(render(Parse(text))), normalise(html.UnescapeString(markup.String())); got != want {
		t.Errorf("%q:\n got %q\nwant %q", text, got, want)
	}
}

func TestAgreesWithGoldmarkOnEachForm(t *testing.T) {
	for _, text := range []string{
		"# a #\n## b#\n####### c\n#d\n#", "a\nb\n===\nc\n--\n\n---\n* * *\n__ _",
		"a  \nb\\\nc \n   d\n     e", `\*a\* \a &lt;&#955;&#x3bb; &nothing; & \&amp;`,
		"```go run\n a\n\n~~~\n``\n````\nb", "  ~~~\n   a\n b\n  ~~~~\n", "``` a`b\nc", "    a\n\n\t  b\n\nc",
		"> a\nb\n> > c\n>\n> d\n\n> e\n# f", "> ```\n> a\n> ```\nb",
		"- a\n- b\n\n  c\n  - d\n    e\n+ f\ng", "7. a\n8. b\n1) c", "a\n2. b\n1. c", "-\ta\n-\n- b", "-a\n1.b\n\n- - -",
		"1. a\n\n   ```\n   b\n   ```\n2. c\n\n       d", "-   a\n\n    b\n\n  c",
		"[a *b*](c) [d](<e> 'f') [g](h(i)) [j] (k) [l](m n) [[o](p)](q) [r]() [s](t\\)&amp;)",
		"<https://example.org/a_b_c> a < b > c", "`` a`b `` ` ` `a\nb` ``c`",
		"***a*** *a**b**c* snake_case_name 2 * 3 * 4 **日本語**の**「例」**は",
	} {
		agree(t, text)
	}
}

func TestAgreesWithGoldmarkOnTheCourse(t *testing.T) {
	paths, _ := filepath.Glob("../../../../../site/lessons/*/*.md")
	if len(paths) == 0 {
		t.Fatal("no lessons")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		agree(t, string(text))
	}
}

func TestAgreesWithGoldmarkOnRandomTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for i := 0; i < 5000 && !t.Failed(); i++ {
		var sentence, page strings.Builder
		for range 1 + random.IntN(10) {
			sentence.WriteString(pick("*", "**", "_", "__", "`", "``", "[", "](u)", "a", "語", " ", ".", `\*`))
			page.WriteString(pick("a", "", "", "# b", "> c", "> - d", "- e", "- f\n  g", "1. h", "- i\n  - j", "```\nk\n```", "***") + "\n")
		}
		agree(t, "a "+sentence.String())
		agree(t, page.String())
	}
}
