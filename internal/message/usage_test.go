package message

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	// quotedID matches "area.name", and a prefix such as "area.kind.".
	quotedID = regexp.MustCompile(`(= )?"([a-z]+\.[a-zA-Z0-9.-]*)"( ?\+)?`)
	// Two other things are shaped like an id: the name of a file, and a selector such as "div.card".
	fileName = regexp.MustCompile(`\.(go|mod|txt|md|json|csv|xml|html|css|js|mjs|ts|wasm|rung|svg|png|tex|ml|hs|rkt|zip)$`)
	selector = regexp.MustCompile(`^(a|article|aside|b|blockquote|button|caption|code|dd|details|dialog|div|dl|dt|em|` +
		`fieldset|figure|footer|form|h[1-6]|header|i|img|input|kbd|label|legend|li|mark|nav|ol|option|output|p|pre|` +
		`progress|section|select|small|span|strong|summary|table|tbody|td|textarea|th|thead|tr|ul)\.`)
	typedConstant = regexp.MustCompile(`(?m)^\s*\w+\s+([A-Z]\w*) = "([a-z-]+)"`)
)

// mismatches lists the ids that the source names and the catalogue lacks, and those that nothing names.
//
// A prefix stands for all the ids under it. A whole area would hide too much that way,
// so "rule." stands only for the constants of the type Rule.
func mismatches(source string, catalog []string) []string {
	under := func(prefix string) []string {
		return slices.DeleteFunc(slices.Clone(catalog), func(id string) bool { return !strings.HasPrefix(id, prefix) })
	}
	missing, used := map[string]bool{}, map[string]bool{}
	for _, match := range quotedID.FindAllStringSubmatch(source, -1) {
		name, isPrefix, isAssigned := match[2], strings.HasSuffix(match[2], "."), match[1] != "" && match[3] == ""
		area, rest, _ := strings.Cut(name, ".")
		switch {
		case slices.Contains(catalog, name):
			used[name] = true
		case fileName.MatchString(name), selector.MatchString(name) && len(under(area+".")) == 0:
		case rest == "" && isAssigned: // the prefix of keys in storage
		case !isPrefix || len(under(name)) == 0:
			missing[name] = true
		case rest != "":
			for _, id := range under(name) {
				used[id] = true
			}
		default:
			for _, constant := range typedConstant.FindAllStringSubmatch(source, -1) {
				if id := name + constant[2]; strings.EqualFold(constant[1], area) {
					used[id] = true
					if !slices.Contains(catalog, id) && len(under(id+".")) == 0 {
						missing[id] = true
					}
				}
			}
		}
	}
	var found []string
	for id := range missing {
		found = append(found, "the catalogue lacks "+id)
	}
	for _, id := range catalog {
		if !used[id] {
			found = append(found, "nothing uses "+id)
		}
	}
	slices.Sort(found)
	return found
}

// productSource is the text of all the code that can show a message.
func productSource(t *testing.T) string {
	t.Helper()
	var all strings.Builder
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{"node_modules", "dist", ".git", ".tools", "tests", "test-results", "bench"}, entry.Name()) {
			return filepath.SkipDir
		}
		if !slices.Contains([]string{".go", ".ts", ".html"}, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, err := os.ReadFile(path)
		all.Write(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func TestSourceAndCatalogNameTheSameMessages(t *testing.T) {
	// The examples of the paper have an area to themselves, and are named by their files.
	source := productSource(t) + `"paper.title"`
	examples, _ := filepath.Glob("../../wasm/page/internal/examples/paper/*.rung")
	for _, path := range examples {
		_, name, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".rung"), "-")
		source += `"paper.` + name + `"`
	}
	for _, mismatch := range mismatches(source, slices.Collect(maps.Keys(wholeCatalog(t)))) {
		t.Error(mismatch)
	}
}

func TestMismatchesAreFound(t *testing.T) {
	source := `
		New("limit.steps"); New("limti.steps"); New("limit.stpes")
		New("page.kind." + kind); New("pgae.kind." + kind); New("page.knid." + kind)
		El("div.card"); Open("notes.txt")
		const storagePrefix = "lesson."
		New("rule." + rule); New("rule.if." + truth)
		RuleCall Rule = "call"
		RuleIf   Rule = "if"
		RuleJump Rule = "jump"`
	catalog := []string{"limit.steps", "page.kind.type", "lesson.stale", "rule.call", "rule.if.true", "rule.stale"}
	want := []string{
		"nothing uses lesson.stale",
		"nothing uses rule.stale",
		"the catalogue lacks limit.stpes",
		"the catalogue lacks limti.steps",
		"the catalogue lacks page.knid.",
		"the catalogue lacks pgae.kind.",
		"the catalogue lacks rule.jump",
	}
	if diff := cmp.Diff(want, mismatches(source, catalog)); diff != "" {
		t.Error(diff)
	}
}
