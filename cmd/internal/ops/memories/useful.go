package memories

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// Confirmed is the memories that Useful confirmed, with their new salience.
type Confirmed struct {
	Memories []view.Memory `json:"memories"`
}

// UsefulRequest names the memories that still hold.
type UsefulRequest struct {
	IDs []string `arg:"ID..." one:"id"`
}

var UsefulOp = ops.Op[UsefulRequest, Confirmed]{
	Run: Useful, Effect: ops.Writes, Command: "useful", Tool: "memory_useful", Set: ops.Brain,
	Summary:  "Confirm that memories still hold",
	About:    "That restores their salience. It is recorded in your data directory, never in the repository.",
	Examples: []string{"open-memex useful 6YF1KS 8HQ2ZC"},
	ForAgent: "Confirm that a memory helped and still holds, so that it does not fade.",
}

// Useful records that memories still hold, which restores their salience and
// changes no tracked file. If one id is wrong, none is confirmed.
func Useful(ctx context.Context, ws *store.Workspace, req UsefulRequest) (result Confirmed, err error) {
	var files []memex.File
	err = ws.Update(ctx, ws.Access.Scope, func(tx *store.Tx) error {
		for _, ref := range req.IDs {
			f, err := tx.Find(ref)
			switch {
			case err != nil:
				return err
			case !f.Standing():
				return memex.Errorf(memex.CodeState, "%s is not live, so it cannot be confirmed", f.ID).
					WithHint("`open-memex get %s` shows why", f.ID)
			case slices.ContainsFunc(files, func(known memex.File) bool { return known.Path == f.Path }):
				continue
			}
			if err := tx.Confirm(f); err != nil {
				return err
			}
			if f, err = tx.Source(f.Location).Read(f.ID); err != nil { // confirming can clear an expiry
				return err
			}
			files = append(files, f)
		}
		return nil
	})
	if err != nil {
		return Confirmed{}, err
	}
	for _, f := range files {
		if f.Expired(ws.Now()) {
			ws.Warn("open-memex edit "+string(f.ID)+" --expires never", "%s has expired, so it stays out of searches", f.ID)
		}
		result.Memories = append(result.Memories, view.Of(ws, f))
	}
	return result, nil
}
