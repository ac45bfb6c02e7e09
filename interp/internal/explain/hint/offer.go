package hint

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// A hint that sends the user to another rung has the rungs.Choice as an argument. It never changes the scope or the strategy.

// Offered is the rung or pair that a hint offers, or "".
func Offered(hint message.Message) string {
	for _, arg := range hint.Args {
		if choice, ok := arg.(rungs.Choice); ok {
			return choice.String()
		}
	}
	return ""
}

// ForText is the best hint for an error that the parser raised: its own, with the rung meta if that would take the text.
func ForText(raised *fault.Error, current rungs.Choice) message.Message {
	meta, hasSemantics := current.OnMeta()
	id := raised.Message.ID
	switch {
	case id == "rung.only-meta" && !hasSemantics:
		return message.New("rung.meta-scope")
	case current.Rung == rungs.Meta || !hasSemantics:
	case id == "rung.only-meta":
		return message.New("hint.meta", meta)
	case id == "syntax.missing-arm":
		return message.New("hint.meta.incomplete", raised.Hint, meta)
	case id == "syntax.two-types" && raised.Hint.ID == "":
		return message.New("hint.meta.mixed", meta)
	case id == "syntax.undeclared" && syntax.LibraryConstructor(raised.Message.Args[0].(string)) != nil:
		return message.New("hint.meta.library", raised.Message.Args[0], meta)
	case raised.Hint.ID == "syntax.stray.cons":
		return message.New("hint.meta.cons", meta)
	}
	return raised.Hint
}
