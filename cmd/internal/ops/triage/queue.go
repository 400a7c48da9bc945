// Package triage is `review`: one pass over all that waits for this person.
package triage

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Kind is why an item waits.
type Kind string

// The kinds, in the order of a pass.
const (
	Duplicate Kind = "near duplicate"
	Draft     Kind = "draft"
	Capture   Kind = "capture"
	Doubt     Kind = "high doubt"
)

// Item is one thing to decide.
type Item struct {
	Kind   Kind
	Memory view.Memory
	// Other is the worthier of two duplicates.
	Other *view.Memory
}

// Request is empty: a pass is over everything.
type Request struct{}

// Outcome is what a pass did.
type Outcome struct {
	Decided int `json:"decided"`
	// Chosen counts the memories that are to be shared and were not yet.
	Chosen    int               `json:"chosen"`
	Submitted *submit.Submitted `json:"submitted,omitempty"`
}

var Op = ops.Op[Request, Outcome]{
	Run: needsTerminal, Effect: ops.Writes, Command: "review",
	Summary: "Go through drafts, captures, doubts and duplicates, one key each",
	About:   "Each decision is saved at once, so Ctrl-C loses none. The pass ends in one commit or one pull request.",
}

func needsTerminal(context.Context, *store.Workspace, Request) (Outcome, error) {
	return Outcome{}, memex.Errorf(memex.CodeUsage, "review needs a terminal").
		WithHint("`open-memex sync-status`, `stale list` and `tidy` list the same, and `open-memex submit --pr` shares the drafts")
}

// Queue leaves out what was chosen for sharing in a pass that did not end.
func Queue(ctx context.Context, ws *store.Workspace) ([]Item, error) {
	duplicates, err := duplicates(ctx, ws)
	if err != nil {
		return nil, err
	}
	drafts, err := drafts(ws)
	if err != nil {
		return nil, err
	}
	doubted, err := stale.List(ctx, ws, stale.ListRequest{})
	items := slices.Concat(duplicates, drafts)
	for _, v := range doubted.Memories {
		if v.Doubt == doubt.High && !v.Elsewhere && v.Followed == "" {
			items = append(items, Item{Kind: Doubt, Memory: v})
		}
	}
	return items, err
}

func duplicates(ctx context.Context, ws *store.Workspace) (items []Item, err error) {
	tidied, err := tidy.Run(ctx, ws, tidy.Request{})
	for _, f := range tidied.Findings {
		if (f.Kind == tidy.Duplicate || f.Kind == tidy.NearDuplicate) && len(f.Memories) == 2 {
			items = append(items, Item{Kind: Duplicate, Memory: f.Memories[0], Other: &f.Memories[1]})
		}
	}
	return items, err
}

func drafts(ws *store.Workspace) (items []Item, err error) {
	snapshot, err := ws.Snapshot(memex.Project)
	if err != nil {
		return nil, err
	}
	chosen := Chosen(ws)
	oldestFirst := slices.SortedFunc(snapshot.EntriesAt(memex.InOutbox), rules.OldestFirst)
	for _, e := range oldestFirst {
		if !rules.Offered(e, ws.Now()) || slices.Contains(chosen, store.Pinned(e.ID, e.Revision)) {
			continue
		}
		kind := Capture
		if rules.Waiting(e, ws.Now()) {
			kind = Draft
		}
		for _, v := range view.All(ws, []index.Entry{e}) {
			items = append(items, Item{Kind: kind, Memory: v})
		}
	}
	return items, nil
}

// Current returns the item as it is now, or false if an earlier decision has settled it.
func (it Item) Current(ws *store.Workspace) (Item, bool) {
	reread := func(v view.Memory) (view.Memory, bool) {
		f, err := ws.Find(string(v.ID))
		if err != nil || !f.Live(ws.Now()) {
			return v, false
		}
		return view.Of(ws, f), true
	}
	var ok bool
	it.Memory, ok = reread(it.Memory)
	if !ok || it.Other == nil {
		return it, ok && (it.Kind != Doubt || it.Memory.Doubt == doubt.High)
	}
	other, ok := reread(*it.Other)
	it.Other = &other
	return it, ok
}
