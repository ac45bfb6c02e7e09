package interp

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// maxUnboundWarnings bounds the work, since each hint searches the whole program.
const maxUnboundWarnings = 10

// diagnose finds what is wrong without running anything, for an editor to underline.
// Under lexical scope a name that nothing binds is sure to fail if it is reached.
func (j *job) diagnose() {
	p := j.load()
	if p.semantics.Scope != rungs.Lexical {
		return
	}
	free := slices.DeleteFunc(resolve.FreeUses(p.expr), func(use *resolve.Node) bool {
		return p.tree.Meta && library.Has(use.Use.Name)
	})
	for _, use := range free[:min(len(free), maxUnboundWarnings)] {
		j.warn([]*fault.Error{fault.NotBound(use.Form.Span(), use.Use.Name)})
	}
}
