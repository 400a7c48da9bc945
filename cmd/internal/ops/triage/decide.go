package triage

import (
	"cmp"
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// Decision is what a person does with an item.
type Decision string

// The decisions.
const (
	Share       Decision = "share"
	KeepPrivate Decision = "keep private"
	Forget      Decision = "forget"
	StillTrue   Decision = "true still"
	Merge       Decision = "merge"
	KeepBoth    Decision = "keep both"
)

// Decisions returns those that fit the item. No two begin with the same letter.
func (it Item) Decisions() []Decision {
	switch it.Kind {
	case Duplicate:
		return []Decision{Merge, KeepBoth, Forget}
	case Doubt:
		return []Decision{StillTrue, Forget}
	}
	return []Decision{Share, KeepPrivate, Forget}
}

// Decide carries a decision out, unless the memory has changed since it was shown.
func Decide(ctx context.Context, ws *store.Workspace, it Item, d Decision) (err error) {
	ref := it.Memory.Ref()
	switch d {
	case Share:
		return ws.Change(ctx, store.Ref{ID: ref}, share)
	case KeepPrivate:
		_, err = memories.KeepPrivate(ctx, ws, memories.KeepRequest{IDs: []string{ref}})
	case Forget:
		err = forget(ctx, ws, ref)
	case StillTrue:
		_, err = stale.Revalidate(ctx, ws, stale.RevalidateRequest{IDs: []string{ref}, DropGone: true})
	case Merge:
		err = merge(ctx, ws, it)
	case KeepBoth:
		from, to := it.Memory, *it.Other
		if source.Of(from.Location).Tracked {
			from, to = to, from
		}
		it.Memory = from
		_, err = links.Relate(ctx, ws, links.RelateRequest{From: from.Ref(), Type: string(memex.LinkRelatedTo), To: to.Ref()})
	}
	if err != nil {
		return err
	}
	return Edited(ctx, ws, it.Memory)
}

func forget(ctx context.Context, ws *store.Workspace, ref string) error {
	changes, err := memories.Forget(ctx, ws, memories.ForgetRequest{ID: ref})
	for _, change := range changes {
		for _, place := range change.Remains {
			ws.Warn("", "a copy of %s remains in %s", change.ID, place)
		}
	}
	return err
}

// share ends a capture's trial, since a person has now seen it.
func share(tx *store.Tx, f memex.File) error {
	f, err := tx.EndTrial(f)
	return cmp.Or(err, choose(tx, store.Pinned(f.ID, f.Revision())))
}

// merge archives the lesser memory. A private one that stays takes over its tags, aliases and anchors.
func merge(ctx context.Context, ws *store.Workspace, it Item) error {
	return ws.Update(ctx, it.Memory.Scope, func(tx *store.Tx) error {
		lesser, lesserErr := tx.Find(it.Memory.Ref())
		kept, keptErr := tx.Find(it.Other.Ref())
		if err := cmp.Or(lesserErr, keptErr, rules.SetStatus(&lesser.Memory, memex.Archived, false)); err != nil {
			return err
		}
		if !source.Of(kept.Location).Shared {
			kept.Tags = union(kept.Tags, lesser.Tags)
			kept.Aliases = union(kept.Aliases, lesser.Aliases)
			kept.Anchors = union(kept.Anchors, lesser.Anchors)
			_, keptErr = tx.Put(kept.Location, kept.Memory)
		}
		_, lesserErr = tx.Put(lesser.Location, lesser.Memory)
		return cmp.Or(keptErr, lesserErr)
	})
}

func union[T comparable](all, more []T) []T {
	for _, item := range more {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

// Edited has the pass's commit take along a change to a memory of the repository.
func Edited(ctx context.Context, ws *store.Workspace, v view.Memory) error {
	if !source.Of(v.Location).Tracked {
		return nil
	}
	return ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return choose(tx, string(v.ID)) })
}
