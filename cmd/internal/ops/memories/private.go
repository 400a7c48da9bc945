package memories

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// KeepRequest names drafts.
type KeepRequest struct {
	IDs []string `only:"web"`
}

var KeepPrivateOp = ops.Op[KeepRequest, ops.None]{Run: KeepPrivate, Effect: ops.Writes, Route: "POST /api/keep-private"}

// KeepPrivate marks drafts so that they are no longer offered for sharing, all or none.
func KeepPrivate(ctx context.Context, ws *store.Workspace, req KeepRequest) (ops.None, error) {
	if len(req.IDs) == 0 {
		return ops.None{}, memex.Errorf(memex.CodeUsage, "no draft is named").WithHint("give their ids")
	}
	refs := store.Refs(store.Ref{ID: req.IDs[0]}, req.IDs[1:])
	return ops.None{}, ws.ChangeAll(ctx, refs, func(tx *store.Tx, f memex.File) error {
		if !source.Of(f.Location).Drafts {
			return memex.Errorf(memex.CodeState, "%s is no draft", f.ID).WithHint("only what is still in the outbox can be kept private")
		}
		f.Tags = append(f.Tags, rules.PrivateTag)
		_, err := tx.Put(f.Location, f.Memory)
		return err
	})
}
