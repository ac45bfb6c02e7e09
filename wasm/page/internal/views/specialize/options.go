package specialize

import (
	"slices"
	"strconv"

	"github.com/rung/rung/wasm/page/internal/link"
)

// The first of each list is the default.
var (
	tagChoices      = []string{"none", "all", "needed"}
	languageChoices = []string{"rung", "ocaml"}
	budgetChoices   = []string{"1", "2", "4"}
)

// options are what the user has chosen in the view, and a link restores.
type options struct {
	tags, language, budget string
	// versus shows twolevel against letins.
	versus    bool
	arguments string
	// static is how many arguments a compiler is made for, or 0 for no compiler, and known is their text.
	static int
	known  string
}

func readOptions(params link.Params) options {
	o := options{tags: oneOf(tagChoices, params["tags"]), versus: params["versus"] == "1", arguments: params["arguments"]}
	o.static, o.known = readStatic(params["static"]), params["known"]
	o.budget = oneOf(budgetChoices, params["budget"])
	return o.withLanguage(oneOf(languageChoices, params["as"]))
}

// mostStatic is as far as the menu goes.
const mostStatic = 4

func readStatic(text string) int {
	count, _ := strconv.Atoi(text) // anything else is 0
	return min(max(count, 0), mostStatic)
}

func oneOf(choices []string, chosen string) string {
	return choices[max(0, slices.Index(choices, chosen))]
}

// params leaves out the defaults.
func (o options) params() link.Params {
	params := link.Params{}
	if o.tags != tagChoices[0] {
		params["tags"] = o.tags
	}
	if o.language != languageChoices[0] {
		params["as"] = o.language
	}
	if o.budget != budgetChoices[0] {
		params["budget"] = o.budget
	}
	if o.versus {
		params["versus"] = "1"
	}
	if o.arguments != "" {
		params["arguments"] = o.arguments
	}
	if o.static > 0 {
		params["static"] = strconv.Itoa(o.static)
	}
	if o.known != "" {
		params["known"] = o.known
	}
	return params
}

// withLanguage and withTags keep OCaml and no tags apart: OCaml would not accept all such code.
func (o options) withLanguage(language string) options {
	if o.language = language; language == "ocaml" && o.tags == "none" {
		o.tags = "needed"
	}
	return o
}

func (o options) withTags(tags string) options {
	if o.tags = tags; tags == "none" {
		o.language = "rung"
	}
	return o
}
