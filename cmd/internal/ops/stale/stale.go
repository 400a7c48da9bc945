// Package stale finds the memories that may no longer be true, and records
// what a person or an agent makes of them.
package stale

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Result is the stale memories, or the one that was flagged or revalidated.
type Result struct {
	Memories []view.Memory `json:"memories"`
	// Rewritten is set if a revalidation changed the anchors in the file.
	Rewritten bool `json:"rewritten,omitempty"`
	// Code is what the new anchors of a revalidation took, where the code had changed.
	Code map[memex.ID][]Excerpt `json:"code,omitempty"`
	// Moved counts, in a list, the memories that name paths that have moved.
	Moved int `json:"moved,omitempty"`
}

// ListRequest selects memories. An empty Scope means both.
type ListRequest struct {
	Scope string `choices:"$scopes" default:"both"`
}

var ListOp = ops.Op[ListRequest, Result]{
	Run: List, Command: "stale list",
	Summary:  "Show the stale memories with their reasons, those in high doubt first",
	Examples: []string{"open-memex stale list --scope project"},
}

// List returns the live memories that are stale: high doubt first, then newest first.
func List(ctx context.Context, ws *store.Workspace, req ListRequest) (Result, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Result{}, err
	}
	files, err := surveyed(ctx, ws, scope)
	var high, low []view.Memory
	var result Result
	for _, f := range files {
		switch _, level := view.Assess(ws, f).Verdict(); {
		case level == doubt.High:
			high = append(high, view.Of(ws, f))
		case level == doubt.Low:
			low = append(low, view.Of(ws, f))
		case hasMoved(ws, f):
			result.Moved++
		}
	}
	result.Memories = view.List(append(high, low...))
	return result, err
}

// Survey looks for what the memories name and the repository has lost, and remembers it for Known.
func Survey(ctx context.Context, ws *store.Workspace) error {
	_, err := surveyed(ctx, ws, memex.Both)
	return err
}

// Known returns the stale memories as of the last survey, newest first. It reads few files.
func Known(ws *store.Workspace) (high, low []index.Entry, err error) {
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return nil, nil, err
	}
	levels := view.Doubts(ws, snapshot)
	for e := range snapshot.Entries() {
		switch levels[e.ID] {
		case doubt.High:
			high = append(high, e)
		case doubt.Low:
			low = append(low, e)
		}
	}
	slices.SortFunc(high, rules.NewestFirst)
	slices.SortFunc(low, rules.NewestFirst)
	return high, low, nil
}

// surveyed returns the live memories that may be stale, newest first, after a survey of them.
func surveyed(ctx context.Context, ws *store.Workspace, scope memex.Scope) ([]memex.File, error) {
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return nil, err
	}
	var entries []index.Entry
	for e := range snapshot.Entries() {
		ofCode := source.Of(e.Location).OfThisCode() && e.IsNote()
		if e.Live(ws.Now()) && (ofCode || ws.Notes(e.Location.Scope()).Doubt(e.ID) != "") {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, rules.NewestFirst)
	files := view.Read(ws, entries)
	view.Survey(ctx, ws, files)
	return files, nil
}

// hasMoved reports whether f names a file or folder that is now elsewhere.
func hasMoved(ws *store.Workspace, f memex.File) bool {
	if !source.Of(f.Location).OfThisCode() {
		return false
	}
	return slices.ContainsFunc(f.Anchors, func(a memex.Anchor) bool { return ws.Code().FileOf(a) != anchor.CleanPath(a.Path) }) ||
		!slices.Equal(ws.FollowGlobs(f.AppliesTo), f.AppliesTo) ||
		!slices.Equal(ws.FollowGlobs(f.Guard.With), f.Guard.With)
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
	err := ws.Change(ctx, store.Ref{ID: req.ID}, func(tx *store.Tx, f memex.File) error { return tx.SetDoubt(f, req.Reason) })
	if err != nil {
		return Result{}, err
	}
	f, err := ws.Find(req.ID)
	if err != nil {
		return Result{}, err
	}
	return Result{Memories: []view.Memory{view.Of(ws, f)}}, nil
}
