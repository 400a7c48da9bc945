package memories

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

// ForgetRequest names a memory to forget.
type ForgetRequest struct {
	ID string `json:"id"`
	// Soft retracts the memory and keeps its file.
	Soft bool `json:"soft"`
	// Revision, if set, refuses to forget a memory that has changed since.
	Revision memex.Revision `json:"revision"`
}

// Forget removes a memory and every copy of its words that we keep.
func Forget(ctx context.Context, ws *store.Workspace, req ForgetRequest) (result StatusChange, err error) {
	if req.Soft {
		return setStatus(ctx, ws, req.ID, req.Revision, memex.Retracted)
	}
	err = ws.Update(ctx, func(tx *store.Tx) error {
		f, err := tx.FindAnywhere(req.ID)
		if err != nil {
			return err
		}
		if err := store.RefuseSlot(f.Memory); err != nil && !straySlot(f) {
			return err
		}
		if err := store.CheckRevision(f, req.Revision); err != nil {
			return err
		}
		inHistory := f.Location == memex.InRepo || tx.Elsewhere(f) || f.Location == memex.InPersonal && tx.Synced()
		result = StatusChange{ID: f.ID, Status: Forgotten, Location: f.Location, InHistory: inHistory}
		return tx.Erase(f)
	})
	return result, err
}

// straySlot reports whether f is a slot's file that was copied by hand to where
// the fact operations never look, so that only a plain forget can remove it.
func straySlot(f memex.File) bool {
	key := slot.Key{Entity: f.Fact.Entity, Attribute: f.Fact.Attribute}
	return f.Location == memex.InRepo || f.Fact.State != memex.SlotForgotten && key.ID(f.Location.Scope()) != f.ID
}
