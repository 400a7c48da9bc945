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

// ForgetRequest names a memory to forget.
type ForgetRequest struct {
	ID   string `arg:"ID"`
	Soft bool   `help:"retract it for good, but keep the file" agent:"Retract it for good, but keep the file"`
	Yes  bool   `only:"cli" help:"do not ask first" flag:"yes y"`
	// Revision, if set, refuses to forget a memory that has changed since.
	Revision memex.Revision `only:"web"`
}

var ForgetOp = ops.Op[ForgetRequest, StatusChange]{
	Run: Forget, Effect: ops.Destroys, Command: "forget", Tool: "memory_forget", Set: ops.Core, Route: "POST /api/forget",
	Summary:  "Delete a memory and every copy of its text",
	Examples: []string{"open-memex forget 6YF1KS", "open-memex forget 6YF1KS --soft"},
	ForAgent: "Delete a memory. First list again, read it back to the user and get a yes.",
}

// Forget removes a memory and every copy of its words that we keep.
func Forget(ctx context.Context, ws *store.Workspace, req ForgetRequest) (result StatusChange, err error) {
	ref := store.Ref{ID: req.ID, Revision: req.Revision, Anywhere: !req.Soft}
	if req.Soft {
		return setStatus(ctx, ws, ref, memex.Retracted)
	}
	err = ws.Change(ctx, ref, func(tx *store.Tx, f memex.File) error {
		if err := rules.RefuseSlot(f.Memory); err != nil && !straySlot(f) {
			return err
		}
		result = StatusChange{ID: f.ID, Status: Forgotten, Location: source.Of(f.Location).Name, InHistory: tx.InHistory(f.Location)}
		if err := tx.Erase(f); err != nil {
			return err
		}
		return tx.Outlive(f)
	})
	return result, err
}

// straySlot reports whether f is a slot's file that was copied by hand to where
// the fact operations never look, so that only a plain forget can remove it.
func straySlot(f memex.File) bool {
	key := slot.Key{Entity: f.Fact.Entity, Attribute: f.Fact.Attribute}
	return source.Of(f.Location).Tracked || f.Fact.State != memex.SlotForgotten && key.ID(f.Location.Scope()) != f.ID
}
