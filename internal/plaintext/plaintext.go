// Package plaintext turns a file's bytes into text, in the same way for the command line and the page.
package plaintext

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rung/rung/internal/message"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, or UTF-16 with a byte order mark, and makes every line end in LF.
// Bytes that are not UTF-8 stay as they are, since a comment may hold them.
func Decode(raw string) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), raw) // these decoders never fail
	return lineEnds.Replace(text)
}

// Check finds the first line of decoded text that is in another encoding, and says so. The line is 0 if there is none.
func Check(text string) (line int, problem message.Message) {
	for content := range strings.Lines(text) {
		line++
		switch {
		case strings.Contains(content, "\x00"):
			return line, message.New("syntax.encoding.nul")
		case !utf8.ValidString(content):
			return line, message.New("syntax.encoding")
		}
	}
	return 0, message.Message{}
}
