package names

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var fewNames = []wire.Name{{Name: "map", File: "lists.rung"}, {Name: "Just", File: "types.rung"}}

// at asks about the place of the ‸ in a text.
func at(text string) wire.Names {
	return Read(source.Decode(strings.Replace(text, "‸", "", 1)), fewNames).At(int32(strings.Index(text, "‸")), true)
}

func TestCompletionInHalfTypedText(t *testing.T) {
	for text, want := range map[string]string{
		"‸":                                                               "map Just",
		"let total = 1 in let tot = (2 + to‸":                             "total",
		"let x = 1 in λy. (λhidden. 0) ‸":                                 "y x map Just",
		"let mapped = 1 in [| λmax. ma‸":                                  "max",
		"let map = 1 in ma‸":                                              "map",
		"let alpha = 1\nlet beta = al‸":                                   "alpha",
		`let alpha = "open` + "\nin ? $ al‸ )":                            "alpha",
		"letrec\n  even n = if (od‸\n  odd n = 1\nin 0":                   "odd",
		"letrec\n  f left = (\n  g lemma = le‸":                           "lemma",
		"data T = Leaf | Node T T\nλleaf. case leaf of Le‸":               "Leaf",
		"data T = Leaf | Node T T\nλleaf. case 1 of Node le‸":             "",
		"data T = Leaf | Node Le‸":                                        "",
		"data T = Leaf\n‸":                                                "Leaf map Just",
		"case x of\n  (left, _) -> [le\n  Just lemma :: _ -> le‸":         "lemma",
		"for index = 1 to 3 do print index; inde‸":                        "",
		"for index = 1 to 3 do\n print index; inde‸":                      "index",
		"let (first, second) = (1, 2) in if first then λfirm. 0 else fi‸": "first",
	} {
		var got []string
		for _, name := range at(text).Completions {
			got = append(got, name.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}

func TestAWholeWordNeedsNoCompletion(t *testing.T) {
	for text, want := range map[string]bool{"λindex. let x = 1 in‸": true, "λxs xss. xs‸": true, "λxss. xs‸": false} {
		if at(text).IsWhole != want {
			t.Errorf("%q: IsWhole is %v", text, !want)
		}
	}
}

func TestMeaning(t *testing.T) {
	const program = "data T = Leaf | Node T (T, Int) deriving Show\nletrec\n  -- Counts\n  -- the leaves.\n  size Leaf = 1\n  size (Node l r) = "
	for text, want := range map[string]wire.Name{
		"si‸ze": {Name: "size", Parameters: "Leaf", Definition: "size Leaf = 1", Help: "Counts the leaves.", Place: wire.Place{Line: 5, Column: 3, EndLine: 5, EndColumn: 7}},
		"(l‸)":  {Name: "l", Definition: "size (Node l r) = (l)", Place: wire.Place{Line: 6, Column: 14, EndLine: 6, EndColumn: 15}},
		"‸Node": {Name: "Node", Parameters: "T (T, Int)", Definition: "data T = Leaf | Node T (T, Int) deriving Show", Place: wire.Place{Line: 1, Column: 17, EndLine: 1, EndColumn: 21}},
		"ma‸p":  fewNames[0],
	} {
		if got := at(program + text).Meaning; got == nil || *got != want {
			t.Errorf("%s: got %+v", text, got)
		}
	}
	if got := Read(source.Decode("let x = 1 in λy. x"), nil).At(18, false).Meaning; got != nil {
		t.Errorf("under dynamic scope, x is said to be %+v", got)
	}
}

// programs are those of the cases that parse, and random ones.
func programs(t *testing.T) (trees []*syntax.Program) {
	t.Helper()
	var texts []string
	for _, c := range cases.Load(t, "*.txt") {
		texts = append(texts, c.Program)
	}
	for seed := range uint64(300) {
		texts = append(texts, generate.Program(seed, generate.Of("full")))
	}
	for _, text := range texts {
		_ = fault.Catch(func() { trees = append(trees, syntax.ParseAs(source.Decode(text), "meta")) })
	}
	return trees
}

func TestEveryUseMeansWhatTheParsersTreeSays(t *testing.T) {
	uses := 0
	for _, tree := range programs(t) {
		text := Read(tree.File, fewNames[1:])
		var check func(n *syntax.Node, visible []*syntax.Node)
		check = func(n *syntax.Node, visible []*syntax.Node) {
			if n.Form == syntax.Quote {
				visible = nil
			}
			if n.Form == syntax.Name && n.Text != "_" {
				var got, want wire.Place
				if i := slices.IndexFunc(visible, func(binder *syntax.Node) bool { return binder.Text == n.Text }); i >= 0 {
					want = tree.File.Place(visible[i].Span)
				}
				if meaning := text.At(n.Span.Start, true).Meaning; meaning != nil {
					got = meaning.Place
				}
				if uses++; got != want {
					t.Fatalf("%s at %v: got %v, want %v in\n%s", n.Text, tree.File.Place(n.Span), got, want, tree.File.Text)
				}
			}
			for i, part := range n.Parts {
				if !slices.Contains(n.Binders(), part) && (n.Form != syntax.Binding || i > 0) {
					check(part, append(syntax.Variables(n.BindersIn(part)...), visible...))
				}
			}
		}
		check(tree.Body, nil)
	}
	if uses < 3000 {
		t.Errorf("only %d uses were checked", uses)
	}
}

func TestAnyDamagedTextHasAnAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tree := range programs(t) {
		runes := []rune(tree.File.Text)
		from := random.IntN(len(runes))
		before := string(runes[:from])
		file := source.Decode(before + string(runes[from+random.IntN(len(runes)-from+1):]))
		offset := min(int32(len(before)), file.Whole().End)
		word, place := Read(file, fewNames).At(offset, true).Word, file.Place(source.Span{Start: offset, End: offset})
		if word.Line != place.Line || word.Column > place.Column || word.EndColumn < place.Column {
			t.Fatalf("the word at %v is at %v in\n%s", place, word, file.Text)
		}
	}
}
