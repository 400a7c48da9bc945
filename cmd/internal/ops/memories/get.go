package memories

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// GetRequest names a memory.
type GetRequest struct {
	ID string `arg:"ID"`
}

var GetOp = ops.Op[GetRequest, view.Memory]{
	Run: Get, Command: "get", Aliases: []string{"show"}, Tool: "memory_get", Set: ops.Core, Whole: true,
	Summary:  "Show one memory in full",
	About:    "Here and everywhere, six or more characters from an id's start or end will do.",
	Examples: []string{"open-memex get 6YF1KS"},
	ForAgent: "Read one memory in full, with its review record.",
}

// Get returns one memory, live or not, also one submitted on another branch.
func Get(_ context.Context, ws *store.Workspace, req GetRequest) (view.Memory, error) {
	f, err := ws.FindAnywhere(req.ID)
	if err != nil {
		return view.Memory{}, err
	}
	// With both scopes at hand, the view also knows of links from the other one.
	if _, err := ws.Snapshot(memex.Both); err != nil {
		return view.Memory{}, err
	}
	return view.Of(ws, f), nil
}
