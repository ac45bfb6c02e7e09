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

func check(t testing.TB, text string) *wire.Lesson {
	t.Helper()
	return do(t, interp.Request{Command: "check", Source: text}).Lesson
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
		"# A *b*\n\nc **d** `e*`":                      "heading(A emphasis(b))paragraph(c strong(d) code(e*))",
		"- a\n  1. b\n\n> c":                           "bullets(item(paragraph(a)numbers(item(paragraph(b)))))quote(paragraph(c))",
		`a\*b &lt; \&amp;`:                             "paragraph(a*b < &amp;)",
		"<script>alert(1)</script>":                    "paragraph(<script>alert(1)</script>)",
		"a <img src=x onerror=alert(1)> b":             "paragraph(a <img src=x onerror=alert(1)> b)",
		"```html\n<b>\n```":                            "listing(<b>)",
		"[a](b.md) <https://example.org>":              "paragraph(link(b.md|a) link(https://example.org|https://example.org))",
		"![a](https://example.org/a.png)":              "paragraph(link(https://example.org/a.png|a))",
		"---\ntitle: x\n---\na":                        "paragraph(a)",
		"a\n\n" + fenced("", "1") + "> b":              "paragraph(a)task()quote(paragraph(b))",
		"a\n\n" + fenced("predict", "1\n=> 1") + "> b": "task(paragraph(a)reason(paragraph(b)))",
		"a\n\n" + fenced("predict", "1") + "> b":       "paragraph(a)listing(1)quote(paragraph(b))",
		"[a][r] [R]\n\n[r]: b.md 'c'":                  "paragraph(link(b.md|a) link(b.md|R))",
		"&lambda;&rarr;&#x3bb; &nothing;":              "paragraph(λ→λ &nothing;)",
		"a|b\n-|-:\n`c\\|d`|*e*":                       "table(row(head-cell(a)head-cell(b))row(cell(code(c|d))cell(emphasis(e))))",
		"これは**「継続」**と呼ぶ":                               "paragraph(これはstrong(「継続」)と呼ぶ)",
		"**`k`**は*(a)*と**「b」**、_c_. a*\"d\"*":          `paragraph(strong(code(k))はemphasis((a))とstrong(「b」)、emphasis(c). a*"d"*)`,
		"継続と\n**呼ぶ**\na\nb  \nc":                       "paragraph(継続とstrong(呼ぶ)\na\nbbreak()c)",
		"a <!-- b\nc --> d `<!-- e -->`":               "paragraph(a  d code(<!-- e -->))",
		"<!-- a\n\n" + fenced("", "1") + "--> b":       "paragraph(b)",
		"<!-- a --> b\n\n<!-- c --> <!-- d -->":        "paragraph( b)",
		"<div>\n" + fenced("", "1") + "</div>":         "paragraph(<div>)task()paragraph(</div>)",
		"<pre>\n<?php\n\n" + fenced("", "1"):           "paragraph(<pre>\n<?php)task()",
		"a\n\n<!-- answer: 1 -->\n" + fenced("predict", "1\n=> 1") + "<!-- b -->\n> c": "task(paragraph(a)reason(paragraph(c)))",
		"- a\n  ~~~rung predict\n  1\n  => 1\n  ~~~\nb":                                "bullets(item(task(paragraph(a))))paragraph(b)",
	} {
		if got := sketch(open(t, markdown).Nodes, -1); got != want {
			t.Errorf("%q:\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestLinksFindTheirHeadings(t *testing.T) {
	lesson := open(t, "[a](#what-is-x-1) [b](#%E7%B6%99%E7%B6%9A) [c](#Año) [d](#code=1)\n# What is `x`?\n# What is *x*\n## 継続\n## Año")
	var anchors []string
	for _, node := range lesson.Nodes {
		if node.Kind == wire.ProseLink || node.Kind == wire.ProseHeading {
			anchors = append(anchors, node.Anchor)
		}
	}
	want := []string{"what-is-x-1", "継続", "año", "", "what-is-x", "what-is-x-1", "継続", "año"}
	if diff := cmp.Diff(want, anchors); diff != "" || lesson.Problems != nil {
		t.Error(diff, lesson.Problems)
	}
}

func TestFencesThatLookMeantForRung(t *testing.T) {
	for info, meant := range map[string]bool{
		"rung,lex": true, "{rung}": true, "{.rung .lex}": true, "rung:lex": true, "rung-lex": true, "language-rung": true,
		"ｒｕｎｇ": true, "rugn": true, "runglex": true, "lex rung": true, "predict lex": true, "lex predict": true,
		"": false, "text": false, "ruby": false, "rust": false, "haskell": false, "env": false, `sh title="rung check"`: false,
	} {
		if problems := open(t, "~~~"+info+"\n1 + 2\n~~~").Problems; meant != (problems != nil) {
			t.Errorf("%q: %v", info, problems)
		}
	}
}

func TestHiddenTestsChangeNoID(t *testing.T) {
	const program, first, second, hidden = "let f = {{1}} in f\n", "? f => 1\n", "? f + 1 => 2\n", "?? f\n  * 2 => 2\n"
	id := func(body string) string { return open(t, "~~~rung implement\n"+body+"~~~").Tasks[0].ID }
	for without, bodies := range map[string][]string{
		program + first + second: {
			program + first + second + hidden, program + hidden + first + hidden + second, program + first + second + "\n" + hidden + hidden,
		},
		program + "\n" + first: {program + "\n" + hidden + first, program + "\n" + hidden + "\n" + first, program + hidden + "\n" + first},
	} {
		for _, body := range bodies {
			if id(body) != id(without) {
				t.Errorf("the id changes with\n%s", body)
			}
		}
	}
	if id(program+first) == id(program+first+second) {
		t.Error("a test that is shown changes no id")
	}
	// The first release read a tab that starts a line as spaces.
	if id("\t"+program+first) != id("    "+program+first) {
		t.Error("a tab changes the id")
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
		{"---\nformat: 3\n---\n", 2, "format `3`"},
		{"# a\n\x8cp\x91\xb1\n", 2, "another encoding. Save the file again as UTF-8."}, // 継続 in Shift-JIS
		{"a\n\n<!-- answer: 2\n\n" + fenced("", "1"), 3, "has no `-->`"},
		{"# a\n\n[b](#c)", 3, "names no heading"},
		{"a\n\n    ```rung\n    1\n    ```", 3, "indented"},
		{"a\n\n``rung\n1\n``", 3, "opens no block"},
		{"a\n\n｀｀｀rung lex\n1\n｀｀｀", 3, "opens no block"},
		{"```\n1 + 2\n=> 4\n```", 1, "never run"},
		{fenced("id=first", "1"), 1, "eight hexadecimal digits"},
		{fenced("id=0123abcd", "1") + fenced("id=0123abcd", "2"), 4, "belongs to one"},
		{fenced("implement", "let f = {{1}} in f\n? f => 1\n?? f => 2"), 4, "gives `1`, not `2`"},
		{"---\nformat: 1\n", 1, "closing `---`"},
		{"---\nformat: 1\n---\n\n```rung\n1\n", 5, "never closed"},
		{strings.Repeat(fenced("", "1"), 201), 601, "at most 200"},
		{fenced("lexx", "1"), 1, "`lexx` does not fit"},
		{fenced("predict implement", "1"), 1, "`implement` does not fit"},
		{fenced("steps=0", "1"), 1, "takes a number"},
		{fenced("annotate static=one", "λx. x"), 1, "`static=one` does not fit"},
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
	depths, size := make([]int, len(lesson.Nodes)), 0
	for i, node := range lesson.Nodes {
		size += len(node.Text)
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
	if len(lesson.Nodes) > 2*len(text) || size > 8*len(text)+1<<20 {
		t.Fatalf("%d bytes become %d nodes, with %d bytes of text", len(text), len(lesson.Nodes), size)
	}
	for _, problem := range lesson.Problems {
		if problem.Line < 1 || problem.Line > len(text)+1 {
			t.Fatalf("a problem at line %d: %s", problem.Line, problem.Message)
		}
	}
}

func TestDeepAndCrowdedMarkdownIsBounded(t *testing.T) {
	for _, mark := range []string{">", "- ", "1. ", "*a ", "**", "[", "[a](", "![[", "`a ``", "<a", "[a]: b\n", "<!--", "# a\n", "語*"} {
		checkBounded(t, strings.Repeat(mark, 20_000)+"a"+strings.Repeat("*", 20_000))
	}
	for _, text := range []string{
		strings.Repeat("|a", 20_000) + "\n" + strings.Repeat("|-", 20_000) + strings.Repeat("\nb", 20_000),
		"[a]: " + strings.Repeat("b", 100_000) + strings.Repeat("\n\n[a]", 20_000),
	} {
		checkBounded(t, text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(readFile(f, samplePath))
	f.Add("> - [a](<b> 'c') ![d][e]\n\n[e]: http://f\n" + fenced("predict", "1\n=> lex: error user after \"\""))
	f.Add(fenced("implement", "let f = {{1}} in (f)\n? f => 1") + fenced("identify all", "1\n=> lexical/need"))
	f.Fuzz(func(t *testing.T, text string) {
		checkBounded(t, text)
		steps := int64(1000)
		if checked := do(t, interp.Request{Command: "check", Source: text, MaxSteps: &steps}); checked.Error == nil && !checked.Lesson.Handout {
			handOut(t, text)
		}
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
