package hint

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/library"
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
	case strings.HasPrefix(raised.Hint.ID, "syntax.on-meta."):
		return needingMeta(raised.Hint, current)
	case id == "syntax.undeclared" && foreignNames[raised.Message.Args[0].(string)] != "" && raised.Hint.ID != "hint.near":
		name := raised.Message.Args[0].(string)
		return needingMeta(message.New("hint.foreign", name, foreignNames[name]), current)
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

// needingMeta is advice that holds only on meta, with the way there. Under dynamic scope there is none, and no advice.
func needingMeta(advice message.Message, current rungs.Choice) message.Message {
	switch meta, exists := current.OnMeta(); {
	case current.Rung == rungs.Meta:
		return advice
	case exists:
		return message.New("hint.meta.needed", advice, meta)
	}
	return message.Message{}
}

// libraryName offers meta for a name that its library has.
func (g *guesser) libraryName() message.Message {
	meta, exists := g.current.OnMeta()
	if !exists || g.Meta || g.path[0].Form != syntax.Name || !library.Has(g.name()) && syntax.LibraryConstructor(g.name()) == nil {
		return message.Message{}
	}
	if ours, ok := foreignWords[g.name()]; ok {
		return message.New("hint.meta.also", message.New("hint.write", ours), meta)
	}
	return message.New("hint.meta.library", g.name(), meta)
}

// encoded offers meta for a case that took a value of another type.
func encoded(raised *fault.Error, current rungs.Choice) message.Message {
	if meta, exists := current.OnMeta(); exists {
		return message.New("hint.meta.encoded", meta)
	}
	return raised.Hint
}
