// Package stale finds the memories that may no longer be true, and records
// what a person or an agent makes of them.
package stale

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Result is the stale memories, or the one that was flagged or revalidated.
type Result struct {
	Memories []view.Memory `json:"memories"`
	// Rewritten is set if a revalidation changed the anchors in the file.
	Rewritten bool `json:"rewritten,omitempty"`
}

// ListRequest selects memories. An empty Scope means both.
type ListRequest struct {
	Scope string `choices:"$scopes" default:"both"`
}

var ListOp = ops.Op[ListRequest, Result]{
	Run: List, Command: "stale list",
	Summary:  "Show the stale memories, each with its reason",
	Examples: []string{"open-memex stale list --scope project"},
}

// List returns the live memories that are flagged or whose code has changed, newest first.
func List(_ context.Context, ws *store.Workspace, req ListRequest) (Result, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Result{}, err
	}
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return Result{}, err
	}
	var suspects []index.Entry
	for e := range snapshot.Entries() {
		if e.Live(ws.Now()) && (len(e.AnchorPaths) > 0 || ws.Notes(e.Location.Scope()).Doubt(e.ID) != "") {
			suspects = append(suspects, e)
		}
	}
	slices.SortFunc(suspects, rules.NewestFirst)
	return Result{Memories: slices.DeleteFunc(view.All(ws, suspects), func(v view.Memory) bool { return v.Stale == "" })}, nil
}

// FlagRequest is a doubt about a memory.
type FlagRequest struct {
	ID     string `arg:"ID"`
	Reason string `help:"the <REASON> for the doubt" stdin:""`
}

var FlagOp = ops.Op[FlagRequest, Result]{
	Run: Flag, Effect: ops.Writes, Command: "stale flag",
	Summary:  "Record a doubt about a memory",
	About:    "The doubt is yours alone, and changes no file of the repository.",
	Examples: []string{`open-memex stale flag 6YF1KS --reason "we moved to Postgres"`},
}

// maxReasonBytes is small because the reason is shown wherever the memory is.
const maxReasonBytes = 1 << 10

// Flag marks a memory as stale for this user. It replaces an earlier reason.
func Flag(ctx context.Context, ws *store.Workspace, req FlagRequest) (Result, error) {
	switch reason := strings.TrimSpace(req.Reason); {
	case reason == "":
		return Result{}, memex.Errorf(memex.CodeUsage, "a doubt needs its reason").WithHint(`open-memex stale flag ID --reason "…"`)
	case len(reason) > maxReasonBytes:
		return Result{}, memex.Errorf(memex.CodeLimit, "the reason has %d bytes; the limit is %d", len(reason), maxReasonBytes).
			WithHint("say it in one sentence, or supersede the memory with what is true now")
	}
	return change(ctx, ws, store.Ref{ID: req.ID}, func(tx *store.Tx, f memex.File) error { return tx.SetDoubt(f, req.Reason) })
}

// change is ws.Change that returns the memory as it reads afterwards.
func change(ctx context.Context, ws *store.Workspace, ref store.Ref, edit func(*store.Tx, memex.File) error) (Result, error) {
	if err := ws.Change(ctx, ref, edit); err != nil {
		return Result{}, err
	}
	f, err := ws.Find(ref.ID)
	if err != nil {
		return Result{}, err
	}
	return Result{Memories: []view.Memory{view.Of(ws, f)}}, nil
}
