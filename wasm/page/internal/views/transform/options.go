// Package transform is the Transform view: the program's expansion, or what a row of passes makes of it.
package transform

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rung/rung/wasm/page/internal/link"
)

// passes are in the order of the row.
var passes = []string{"anf", "cps", "defun"}

// options are what the user has chosen in the view, and a link restores.
type options struct {
	// to is empty for the expansion. A link may give the passes in any order.
	to              []string
	only, arguments string
}

func readOptions(params link.Params) options {
	return options{to: names(params["to"]), only: params["only"], arguments: params["arguments"]}
}

func (o options) params() link.Params {
	params := link.Params{}
	for name, value := range map[string]string{"to": strings.Join(o.to, ","), "only": o.only, "arguments": o.arguments} {
		if value != "" {
			params[name] = value
		}
	}
	return params
}

// names splits a list at commas and blanks.
func names(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '、' || unicode.IsSpace(r) })
}

// toggled has a pass put in or taken out, and the passes in the order of the row.
func (o options) toggled(pass string) options {
	o.to = slices.DeleteFunc(slices.Clone(passes), func(each string) bool { return slices.Contains(o.to, each) == (each == pass) })
	return o
}
