package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/guard"
	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// brokenGuards returns, by memory, where the delta breaks its guard.
func brokenGuards(ctx context.Context, ws *store.Workspace, delta store.Delta, files []memex.File) (
	map[memex.ID][]memex.Problem, error,
) {
	var rules []*guard.Rule
	texts := map[memex.ID]string{}
	for _, f := range files {
		if e := index.EntryOf(f); view.Power(ws, e) != guard.Idle {
			e = ws.Followed(e)
			rules = append(rules, guard.New(f.ID, e.AppliesTo, e.Guard))
			texts[f.ID] = f.Content
		}
	}
	breaches, err := view.Breaches(ctx, ws, delta, rules)
	broken := map[memex.ID][]memex.Problem{}
	for _, b := range breaches {
		p := memex.Problem{Path: b.Path, Line: b.Number, Severity: memex.SeverityWarning}
		p.Hint = fmt.Sprintf("follow the memory; if it no longer holds, `open-memex supersede %s`", b.Rule.ID)
		p.Message = fmt.Sprintf("this line breaks the guard of %s: %s", b.Rule.ID, gist(ws, texts[b.Rule.ID]))
		if b.Number == 0 {
			p.Message = fmt.Sprintf("this file changed without %s, which breaks the guard of %s: %s",
				b.Rule.Companions(), b.Rule.ID, gist(ws, texts[b.Rule.ID]))
		}
		broken[b.Rule.ID] = append(broken[b.Rule.ID], p)
	}
	return broken, err
}

// gist is the start of a memory's text, fit for a public log.
func gist(ws *store.Workspace, text string) string {
	text, _, _ = ws.Mask(text) // Run has made sure of the redactor
	return modeltext.Gist(text, 2*modeltext.GistBytes)
}

// weakenedGuard tells a reviewer of a guard that the change itself switches off or alters.
func weakenedGuard(f file, before memex.Memory) []memex.Problem {
	same := f.Guard.Equal(before.Guard) && slices.Equal(f.AppliesTo, before.AppliesTo)
	if before.Guard.IsZero() || !before.Standing() || !before.State().Reviewed() || same && f.Standing() && f.State().Reviewed() {
		return nil
	}
	return []memex.Problem{f.warnf(f.keyLine("guard"), "the change was not checked against the guard as it was",
		"this change alters or suspends the guard of %s", f.ID)}
}
