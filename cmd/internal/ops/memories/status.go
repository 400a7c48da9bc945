package memories

import (
	"cmp"
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Forgotten is the status reported for a memory whose file is gone.
const Forgotten memex.Status = "forgotten"

// StatusChange is the outcome of SetStatus and Forget.
type StatusChange struct {
	ID       memex.ID       `json:"id"`
	Status   memex.Status   `json:"status"`
	Location memex.Location `json:"location"`
	// InHistory is set if git's history may keep a copy of a forgotten memory.
	InHistory bool `json:"in_history"`
}

// StatusRequest gives a memory a status.
type StatusRequest struct {
	ID     string `arg:"ID"`
	Status string `arg:"STATUS"`
}

var StatusOp = ops.Op[StatusRequest, StatusChange]{
	Run: SetStatus, Effect: ops.Writes, Command: "status",
	Summary:  "Mark a memory active, deprecated, retracted or archived",
	About:    "A deprecated memory ranks last; an archived one is out of searches; retracting cannot be undone.",
	Examples: []string{"open-memex status 6YF1KS deprecated"},
}

// SetStatus makes a memory active, deprecated, retracted or archived.
func SetStatus(ctx context.Context, ws *store.Workspace, req StatusRequest) (StatusChange, error) {
	to, err := memex.Choose("status", req.Status, []memex.Status{memex.Active, memex.Deprecated, memex.Retracted, memex.Archived})
	if err != nil {
		return StatusChange{}, err
	}
	return setStatus(ctx, ws, req.ID, "", to)
}

func setStatus(ctx context.Context, ws *store.Workspace, ref string, seen memex.Revision, to memex.Status) (result StatusChange, err error) {
	err = ws.Update(ctx, func(tx *store.Tx) error {
		f, err := tx.Find(ref)
		if err != nil {
			return err
		}
		result = StatusChange{ID: f.ID, Status: to, Location: f.Location}
		if err := cmp.Or(store.RefuseSlot(f.Memory), store.CheckRevision(f, seen)); err != nil || f.Status == to {
			return err
		}
		if err := changeStatus(tx, &f.Memory, to); err != nil {
			return err
		}
		_, err = tx.Put(f.Location, f.Memory)
		return err
	})
	return result, err
}

func changeStatus(tx *store.Tx, m *memex.Memory, to memex.Status) error {
	if m.Status == memex.Retracted {
		return memex.Errorf(memex.CodeState, "%s is retracted, and that cannot be undone", m.ID).
			WithHint("if it holds after all, save it anew with `open-memex add`")
	}
	if m.SupersededBy != "" && (to == memex.Active || to == memex.Deprecated) {
		if successor, err := tx.Find(string(m.SupersededBy)); err == nil && successor.Live(tx.Now()) {
			return memex.Errorf(memex.CodeState, "%s is superseded by %s, which is still live", m.ID, successor.ID).
				WithHint("forget or archive %s first", successor.ID)
		}
		m.SupersededBy = ""
	}
	m.Status = to
	return nil
}
