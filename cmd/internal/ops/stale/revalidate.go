package stale

import (
	"cmp"
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// RevalidateRequest says that a memory still holds.
type RevalidateRequest struct {
	ID       string   `arg:"ID"`
	Anchors  []string `help:"replace its anchors with <PATH[:A-B]>; may be repeated" flag:"anchor" split:"\n"`
	DropGone bool     `help:"remove the anchors whose code no longer exists"`
}

var RevalidateOp = ops.Op[RevalidateRequest, Result]{
	Run: Revalidate, Effect: ops.Writes, Command: "stale revalidate", Route: "POST /api/revalidate",
	Summary:  "Say that a memory still holds, and anchor it anew",
	Examples: []string{"open-memex stale revalidate 6YF1KS", "open-memex stale revalidate 6YF1KS --anchor pay/backoff.go:12-30"},
}

// Revalidate ends a doubt, anchors the memory to its code as that is now, and
// counts as a confirmation. The file is written only if an anchor differs.
func Revalidate(ctx context.Context, ws *store.Workspace, req RevalidateRequest) (Result, error) {
	seen, err := ws.Find(req.ID)
	if err := cmp.Or(ws.Access.Writable(), err); err != nil {
		return Result{}, err
	}
	anchors, err := req.anchors(ws, seen) // before the lock, since it may ask git
	if err != nil {
		return Result{}, err
	}
	rewritten := !slices.Equal(anchors, seen.Anchors)
	ref := store.Ref{ID: string(seen.ID), Revision: seen.Revision()}
	result, err := change(ctx, ws, ref, func(tx *store.Tx, f memex.File) (err error) {
		if rewritten {
			f.Anchors = anchors
			if f, err = tx.Put(f.Location, f.Memory); err != nil {
				return err
			}
		}
		return cmp.Or(tx.SetDoubt(f, ""), tx.Confirm(f))
	})
	result.Rewritten = rewritten
	return result, err
}

func (req RevalidateRequest) anchors(ws *store.Workspace, f memex.File) ([]memex.Anchor, error) {
	switch personal := source.Of(f.Location).Personal; {
	case personal && len(req.Anchors) > 0:
		return nil, memex.Errorf(memex.CodeInvalid, "%s is personal, so it cannot be anchored to one project's code", f.ID).
			WithHint("`open-memex propose %s` makes a copy for this project", f.ID)
	case personal:
		return f.Anchors, nil
	case len(req.Anchors) > 0:
		return ws.Anchor(req.Anchors)
	}
	var anchors []memex.Anchor
	for _, old := range f.Anchors {
		renewed, err := ws.Code().Renew(old)
		if err != nil && req.DropGone {
			continue
		}
		if err != nil {
			return nil, memex.Explain(err).WithHint(
				"name the code's new place with `open-memex stale revalidate %s --anchor PATH:A-B`, or drop the anchor with --drop-gone", f.ID)
		}
		if renewed != old {
			renewed.Commit = ws.AnchorCommit()
		}
		anchors = append(anchors, renewed)
	}
	return anchors, nil
}
