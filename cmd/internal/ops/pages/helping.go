package pages

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// HelpingRequest has the offset of each list.
type HelpingRequest struct {
	Recent, Unseen int `only:"web"`
}

// Helping is what agents were given. Delivery is left out for all but the owner.
type Helping struct {
	Delivery *stats.Delivery `json:"delivery,omitempty"`
}

var HelpingOp = ops.Op[HelpingRequest, Helping]{Run: IsItHelping, Route: "GET /api/helping"}

// IsItHelping returns a page of the conversations, and one of the memories that none was given.
func IsItHelping(_ context.Context, ws *store.Workspace, req HelpingRequest) (Helping, error) {
	const few, gistBytes = 10, 200
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return Helping{}, err
	}
	return Helping{stats.Delivered(ws, snapshot, stats.Extent{
		Recent: view.Window{Offset: req.Recent, Size: few}, Unseen: view.Window{Offset: req.Unseen, Size: few}, GistBytes: gistBytes,
	})}, nil
}
