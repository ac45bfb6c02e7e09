package lesson_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

const samplePath = "testdata/format-1.md"

func do(t testing.TB, request interp.Request) interp.Response {
	t.Helper()
	response := interp.Do(t.Context(), request)
	if response.Error != nil && response.Error.Kind != "lesson" {
		t.Fatal(response.Error)
	}
	return response
}

func open(t testing.TB, text string) *wire.Lesson {
	t.Helper()
	return do(t, interp.Request{Command: "lesson", Source: text}).Lesson
}

func fenced(words, body string) string { return "~~~rung " + words + "\n" + body + "\n~~~\n" }

// sketch writes the nodes under a parent as kind(children), and text as it is.
func sketch(nodes []wire.LessonNode, parent int) string {
	var text strings.Builder
	for i, node := range nodes {
		switch {
		case node.Parent != parent:
		case node.Kind == wire.ProseText:
			text.WriteString(node.Text)
		case node.Kind == wire.ProseLink:
			fmt.Fprintf(&text, "link(%s|%s)", node.Text, sketch(nodes, i))
		default:
			fmt.Fprintf(&text, "%s(%s%s)", node.Kind, node.Text, sketch(nodes, i))
		}
	}
	return text.String()
}

func TestProse(t *testing.T) {
	for markdown, want := range map[string]string{
		"# A *b*\n\nc **d** `e*`":                       "heading(A emphasis(b))paragraph(c strong(d) code(e*))",
		"- a\n  1. b\n\n> c":                            "bullets(item(paragraph(a)numbers(item(paragraph(b)))))quote(paragraph(c))",
		`a\*b &lt; \&amp;`:                              "paragraph(a*b < &amp;)",
		"<script>alert(1)</script>":                     "paragraph(<script>alert(1)</script>)",
		"a <img src=x onerror=alert(1)> b":              "paragraph(a <img src=x onerror=alert(1)> b)",
		"```html\n<b>\n```":                             "listing(<b>)",
		"[a](b.md) <https://example.org>":               "paragraph(link(b.md|a) link(https://example.org|https://example.org))",
		"![a](https://example.org/a.png)":               "paragraph(link(https://example.org/a.png|a))",
		"---\ntitle: x\n---\na":                         "paragraph(a)",
		"a\n\n" + fenced("", "1") + "> b":               "paragraph(a)task()quote(paragraph(b))",
		"a\n\n" + fenced("predict", "1\n=> 1") + "> b":  "task(paragraph(a)reason(paragraph(b)))",
		"a\n\n" + fenced("predict", "1") + "> b":        "paragraph(a)listing(1)quote(paragraph(b))",
		"- a\n  ~~~rung predict\n  1\n  => 1\n  ~~~\nb": "bullets(item(task(paragraph(a))))paragraph(b)",
	} {
		if got := sketch(open(t, markdown).Nodes, -1); got != want {
			t.Errorf("%q:\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestOnlyWebAndRelativeLinksAreLinks(t *testing.T) {
	for _, address := range []string{
		"javascript:alert(1)", "JaVaScRiPt:x", "java&#9;script:x", "javascript&#58;x", "< javascript:x>",
		"data:text/html,x", "file:///a", "//example.org", `/\example.org`, "https:example.org",
	} {
		lesson := open(t, "a\n\nb [c]("+address+")")
		got := sketch(lesson.Nodes, -1)
		if got != "paragraph(a)paragraph(b c)" || len(lesson.Problems) != 1 || lesson.Problems[0].Line != 3 {
			t.Errorf("%s gives %s with the problems %v", address, got, lesson.Problems)
		}
	}
}

func TestSampleOfFormat1(t *testing.T) {
	response := do(t, interp.Request{Command: "check", Source: readFile(t, samplePath)})
	lesson := response.Lesson
	if response.Error != nil || lesson.Title != "A sample lesson" || lesson.Summary != "Examples: 6. Exercises: 4. Problems: 0." {
		t.Fatalf("%q, %q, %v", lesson.Title, lesson.Summary, lesson.Problems)
	}
	// Students' saved progress names exercises by these.
	var ids []string
	for _, task := range lesson.Tasks[6:] {
		ids = append(ids, task.ID)
	}
	if diff := cmp.Diff([]string{"8a6adc03", "c9aa43cf", "eec1ef33", "5116bb68"}, ids); diff != "" {
		t.Error(diff)
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	text := readFile(t, samplePath)
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	var little, big []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + windows)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for name, saved := range map[string]string{
		"BOM": "\ufeff" + text, "CRLF": windows, "CR": strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16LE": string(little), "UTF-16BE": string(big),
	} {
		if diff := cmp.Diff(open(t, text), open(t, saved)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestMistakesAreReportedAtTheirLine(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{" \n", 1, "is empty"},
		{strings.Repeat("a", 300<<10), 1, "at most 256 KiB"},
		{"a\nb\xf1\n", 2, "not UTF-8"},
		{"---\nformat: 2\n---\n", 2, "format `2`"},
		{"---\nformat: 1\n", 1, "closing `---`"},
		{"---\nformat: 1\n---\n\n```rung\n1\n", 5, "never closed"},
		{strings.Repeat(fenced("", "1"), 201), 601, "at most 200"},
		{fenced("lexx", "1"), 1, "`lexx` does not fit"},
		{fenced("predict implement", "1"), 1, "`implement` does not fit"},
		{fenced("steps=0", "1"), 1, "takes a number"},
		{fenced("", "=> 1"), 1, "no program"},
		{fenced("", "1\n=>"), 3, "needs a result"},
		{fenced("", "1\n=> lexx: 1"), 3, "`lexx` is not"},
		{fenced("", "1\n=> 2"), 3, "`full` gives `1`, not `2`"},
		{fenced("", "print 1\n=> 0"), 3, `0 after "1\n"`},
		{fenced("", "\"a  b\"\n=> \"a b\""), 3, "gives"},
		{fenced("lex name", "(λx. 1) y\n=> 1"), 3, "`lex` gives `error unbound`"},
		{fenced("", "1 / 0\n=> error type"), 3, "`error division`, not `error type`"},
		{fenced("", "1 +\n\nnowhere"), 4, "`unbound`"},
		{fenced("", "while true do 0"), 2, "`limit`"},
		{fenced("desugar", "not true\n=> not true"), 3, "if true"},
		{fenced("", "{{1}}"), 1, "no `{{holes}}`"},
		{fenced("predict", "1"), 1, "`predict` takes"},
		{fenced("predict", "1\n=> 2"), 3, "not `2`"},
		{fenced("identify lex dyn", "1\n=> name"), 1, "`identify` takes"},
		{fenced("identify lex dyn", "1\n=> dyn"), 1, "does not tell the hidden `dyn` from `lex`"},
		{fenced("distinguish lex", "1"), 1, "`distinguish` takes"},
		{fenced("distinguish lex dyn", "1"), 1, "agree on this program"},
		{fenced("distinguish lex lexmem", "1;\nnil"), 3, "`rung`"},
		{fenced("implement", "1"), 1, "`implement` takes"},
		{fenced("implement", "1\n? 1"), 3, "A test is written"},
		{fenced("implement", "let x =\n{{1 in x\n? x => 1"), 3, "has no `}}`"},
		{fenced("implement", "let x = {{1}} in x\n? x => 1\n? x + 1 => 3"), 4, "gives `2`, not `3`"},
		{fenced("implement", "let f _ = {{1}} in 0\n? 2 => 2"), 1, "solved before"},
	} {
		response := do(t, interp.Request{Command: "check", Source: c.text})
		problems := response.Lesson.Problems
		if response.Error == nil || len(problems) != 1 || problems[0].Line != c.line || !strings.Contains(problems[0].Message, c.says) {
			t.Errorf("%.80q: got %v, want %q at line %d", c.text, problems, c.says, c.line)
		}
	}
}

func TestMarksInStringsAreText(t *testing.T) {
	text := fenced("", `"{{a: b"`+"\n"+`=> "{{a: b"`) + fenced("implement", "0\n"+`? print "=>"; " after " => " after " after "=>\n"`)
	if problems := do(t, interp.Request{Command: "check", Source: text}).Lesson.Problems; problems != nil {
		t.Error(problems)
	}
}

// checkBounded holds what the page relies on to build a lesson without looking further.
func checkBounded(t *testing.T, text string) {
	t.Helper()
	lesson := open(t, text)
	depths := make([]int, len(lesson.Nodes))
	for i, node := range lesson.Nodes {
		if node.Parent < -1 || node.Parent >= i {
			t.Fatalf("node %d has the parent %d", i, node.Parent)
		}
		if node.Parent >= 0 {
			depths[i] = depths[node.Parent] + 1
		}
		scheme, _, absolute := strings.Cut(strings.ToLower(node.Text), ":")
		absolute = absolute && !strings.ContainsAny(scheme, "/?#")
		switch {
		case depths[i] > 32:
			t.Fatalf("node %d is %d deep", i, depths[i])
		case node.Kind == wire.ProseTask && node.Number >= len(lesson.Tasks):
			t.Fatalf("node %d names task %d", i, node.Number)
		case node.Kind == wire.ProseLink && absolute && scheme != "http" && scheme != "https":
			t.Fatalf("a link to %q", node.Text)
		}
	}
	for _, problem := range lesson.Problems {
		if problem.Line < 1 || problem.Line > len(text)+1 {
			t.Fatalf("a problem at line %d: %s", problem.Line, problem.Message)
		}
	}
}

func TestDeepAndCrowdedMarkdownIsBounded(t *testing.T) {
	for _, mark := range []string{">", "- ", "1. ", "*a ", "**", "[", "[a](", "![[", "`a ``", "<a", "[a]: b\n"} {
		checkBounded(t, strings.Repeat(mark, 20_000)+"a"+strings.Repeat("*", 20_000))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(readFile(f, samplePath))
	f.Add("> - [a](<b> 'c') ![d][e]\n\n[e]: http://f\n" + fenced("predict", "1\n=> lex: error user after \"\""))
	f.Add(fenced("implement", "let f = {{1}} in (f)\n? f => 1") + fenced("identify all", "1\n=> lexical/need"))
	f.Fuzz(func(t *testing.T, text string) {
		checkBounded(t, text)
		steps := int64(1000)
		do(t, interp.Request{Command: "check", Source: text, MaxSteps: &steps})
	})
}

func TestExamplesInTheDocsPassCheck(t *testing.T) {
	samples := strings.Split(readFile(t, "../../../../docs/lessons.md"), "````markdown\n")[1:]
	if len(samples) == 0 {
		t.Fatal("the docs have no sample")
	}
	for _, sample := range samples {
		text, _, _ := strings.Cut(sample, "````")
		if lesson := do(t, interp.Request{Command: "check", Source: text}).Lesson; lesson.Problems != nil || lesson.Tasks == nil {
			t.Errorf("%s: %v", text, lesson.Problems)
		}
	}
}
