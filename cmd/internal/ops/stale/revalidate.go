package stale

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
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
func Revalidate(ctx context.Context, ws *store.Workspace, req RevalidateRequest) (result Result, err error) {
	err = ws.Update(ctx, func(tx *store.Tx) error {
		f, err := tx.Find(req.ID)
		if err != nil {
			return err
		}
		anchors, err := req.anchors(ws, f)
		if err == nil && !slices.Equal(anchors, f.Anchors) {
			f.Anchors, result.Rewritten = anchors, true
			f, err = tx.Put(f.Location, f.Memory)
		}
		if err == nil {
			err = tx.SetDoubt(f, "")
		}
		if err == nil {
			err = tx.Confirm(f)
		}
		if err == nil {
			f, err = tx.Place(f.Location).Read(f.ID) // a confirmation can change the file too
			result.Memories = []store.View{tx.View(f)}
		}
		return err
	})
	return result, err
}

func (req RevalidateRequest) anchors(ws *store.Workspace, f memex.File) ([]memex.Anchor, error) {
	switch personal := f.Location == memex.InPersonal; {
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
