package memories

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

// ForgetRequest names memories to forget.
type ForgetRequest struct {
	ID   string   `arg:"ID"`
	More []string `arg:"[ID...]" only:"cli web"`
	Soft bool     `help:"retract it for good, but keep the file" agent:"Retract it for good, but keep the file"`
	Yes  bool     `only:"cli" help:"do not ask first" flag:"yes y"`
	// Revision, if set, refuses to forget a memory that has changed since.
	Revision memex.Revision `only:"web"`
}

var ForgetOp = ops.Op[ForgetRequest, ops.Each[StatusChange]]{
	Run: Forget, Effect: ops.Destroys, Command: "forget", Aliases: []string{"rm"}, Usage: "ID...",
	Tool: "memory_forget", Set: ops.Core, Route: "POST /api/forget",
	Summary:  "Delete memories and our copies of their text",
	Examples: []string{"open-memex forget 6YF1KS 9T2QWD", "open-memex forget 6YF1KS --soft"},
	ForAgent: "Delete a memory. First list again, read it back to the user and get a yes.",
}

// Forget removes memories and every copy of their words that we keep, all or none. It names the copies that are not ours to remove.
func Forget(ctx context.Context, ws *store.Workspace, req ForgetRequest) (results ops.Each[StatusChange], err error) {
	refs := store.Refs(store.Ref{ID: req.ID, Revision: req.Revision, Anywhere: !req.Soft}, req.More)
	var erased []memex.File
	err = ws.ChangeAll(ctx, refs, func(tx *store.Tx, f memex.File) error {
		kind := source.Of(f.Location)
		if req.Soft {
			results = append(results, StatusChange{ID: f.ID, Status: memex.Retracted, Location: kind.Name})
			return giveStatus(tx, f, memex.Retracted)
		}
		if err := rules.RefuseSlot(f.Memory); err != nil && !straySlot(f) {
			return err
		}
		results = append(results, StatusChange{ID: f.ID, Status: Forgotten, Location: kind.Name, InHistory: tx.InHistory(f.Location)})
		erased = append(erased, f)
		if err := tx.Erase(f); err != nil {
			return err
		}
		return tx.Outlive(f)
	})
	if err != nil {
		return nil, err
	}
	for i, places := range ws.Remains(ctx, erased...) {
		results[i].Remains = places
	}
	return results, nil
}

// straySlot reports whether f is a slot's file that was copied by hand to where
// the fact operations never look, so that only a plain forget can remove it.
func straySlot(f memex.File) bool {
	key := slot.Key{Entity: f.Fact.Entity, Attribute: f.Fact.Attribute}
	return source.Of(f.Location).Tracked || f.Fact.State != memex.SlotForgotten && key.ID(f.Location.Scope()) != f.ID
}
