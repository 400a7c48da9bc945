// Package rules holds the rules that several operations share, each once, as
// functions that read no file and no clock.
package rules

import (
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// IsSlot reports whether e is one of the user's fact slots. A fact key in a
// shared file is somebody else's claim.
func IsSlot(e index.Entry) bool { return e.IsSlot() && !source.Of(e.Location).Shared }

// RefuseSlot fails for a fact slot.
func RefuseSlot(m memex.Memory) error {
	if m.Fact == nil {
		return nil
	}
	return memex.Errorf(memex.CodeState, "%s is a fact slot, which changes only under its revision check", m.ID).
		WithHint("use `open-memex fact set` or `open-memex fact forget` (over MCP, fact_apply or fact_forget)")
}

// Widen returns the narrowest scope that has both. The empty scope has nothing.
func Widen(scope, with memex.Scope) memex.Scope {
	if scope == "" || scope == with {
		return with
	}
	return memex.Both
}
