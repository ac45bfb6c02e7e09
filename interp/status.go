package interp

import (
	"time"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// statusInterval is how long a run goes on before it says where it is, and then says it again.
const statusInterval = 500 * time.Millisecond

// watchActivity passes a long run's activity on to OnStatus, in words. It gives nil if nobody asks.
func (j *job) watchActivity() func(fault.Activity) {
	if j.OnStatus == nil {
		return nil
	}
	last := time.Now()
	return func(activity fault.Activity) {
		if time.Since(last) < statusInterval {
			return
		}
		if status := j.describeActivity(activity); status.ID != "" {
			last = time.Now()
			j.OnStatus(status.In(j.language))
		}
	}
}

func (j *job) describeActivity(activity fault.Activity) message.Message {
	where := j.describeRepeater(activity.Within)
	switch {
	case activity.Digits == 0 && where.ID == "":
		return where
	case activity.Digits == 0:
		return message.New("status.where", where)
	case where.ID == "":
		return message.New("status.digits", message.Count(activity.Digits))
	}
	return message.New("status.where-and-digits", where, message.Count(activity.Digits))
}

// describeRepeater names the innermost loop or function around a span. It is no sentence if there is none.
func (j *job) describeRepeater(span source.Span) (where message.Message) {
	const quoted = 24
	bodies := j.session.prompt.entries
	if j.tree != nil {
		bodies = []*syntax.Node{j.tree.Body}
	}
	for _, body := range bodies {
		syntax.Walk(body, func(n *syntax.Node) bool {
			// The form that applies a program to its arguments has a span of neither.
			if !j.inArguments(n.Span) && (span.Start < n.Span.Start || n.Span.End < span.End) {
				return false
			}
			line := j.file.Line(n.Span.Start)
			switch {
			case j.inArguments(n.Span):
			case n.Form == syntax.While || n.Form == syntax.For:
				where = message.New("status.loop", j.file.Clip(n.Span, quoted), line)
			case n.Form == syntax.Binding && (len(n.Parts) > 2 || n.Last().Form == syntax.Lambda):
				where = message.New("status.function", j.file.Clip(n.Parts[0].Span, quoted), line)
			case n.Form == syntax.Lambda && where.ID != "status.function": // a name says more
				where = message.New("status.function", j.file.Clip(n.Span, quoted), line)
			}
			return true
		})
	}
	return where
}
