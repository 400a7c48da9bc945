package stale

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// ActRequest is any of this package's requests. An agent gets them as one tool, which takes less of its context.
type ActRequest struct {
	Action   string   `choices:"list diff flag revalidate" required:""`
	ID       string   `agent:"For all but list"`
	Reason   string   `agent:"For flag: why it may no longer hold"`
	Anchors  []string `agent:"For revalidate: where the code is now, as path or path:40-58, if it was not found" split:"\n"`
	DropGone bool     `agent:"For revalidate: remove anchors whose code no longer exists"`
}

var ActOp = ops.Op[ActRequest, Acted]{
	Run: Act, Effect: ops.MayWrite, Command: "stale", Tool: "memory_stale", Set: ops.Core, Also: ops.Brain,
	Summary: "List, compare, flag or revalidate memories that may no longer hold",
	About: "Doubt is high when something that a memory names has gone, or when you have flagged it. " +
		"It is low when only its anchored code has changed.",
	Examples: []string{
		"open-memex stale list",
		"open-memex stale diff 6YF1KS",
		`open-memex stale flag 6YF1KS --reason "we moved to Postgres"`,
		"open-memex stale revalidate 6YF1KS",
	},
	ForAgent: "List memories that the code has left behind; diff one's code, then and now; flag one that looks wrong; " +
		"or revalidate one that you found still true.",
}

// Action names an operation of this package.
type Action string

// The actions.
const (
	Listing      Action = "list"
	Diffing      Action = "diff"
	Flagging     Action = "flag"
	Revalidating Action = "revalidate"
)

// Acted is the result of an action.
type Acted struct {
	Result
	Action Action     `json:"action"`
	Diff   Difference `json:"diff,omitzero"`
}

// Act runs the operation that the request names.
func Act(ctx context.Context, ws *store.Workspace, req ActRequest) (acted Acted, err error) {
	acted.Action, err = memex.Choose("action", req.Action, []Action{Listing, Diffing, Flagging, Revalidating})
	switch {
	case err != nil:
	case acted.Action == Listing:
		acted.Result, err = List(ctx, ws, ListRequest{})
	case req.ID == "":
		err = memex.Errorf(memex.CodeUsage, "%s needs an id", acted.Action).WithHint("action list and memory_search show the ids")
	case acted.Action == Diffing:
		acted.Diff, err = Diff(ctx, ws, DiffRequest{ID: req.ID})
	case acted.Action == Flagging:
		acted.Result, err = Flag(ctx, ws, FlagRequest{ID: req.ID, Reason: req.Reason})
	default:
		acted.Result, err = Revalidate(ctx, ws, RevalidateRequest{IDs: []string{req.ID}, Anchors: req.Anchors, DropGone: req.DropGone})
	}
	return acted, err
}
