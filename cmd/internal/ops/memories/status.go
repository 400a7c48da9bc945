package memories

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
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
	// Remains name the places that still hold its text.
	Remains []string `json:"remains,omitempty"`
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
	var result StatusChange
	err = ws.Change(ctx, store.Ref{ID: req.ID}, func(tx *store.Tx, f memex.File) error {
		result = StatusChange{ID: f.ID, Status: to, Location: source.Of(f.Location).Name}
		return giveStatus(tx, f, to)
	})
	return result, err
}

func giveStatus(tx *store.Tx, f memex.File, to memex.Status) error {
	if err := rules.RefuseSlot(f.Memory); err != nil || f.Status == to {
		return err
	}
	m := f.Memory
	if err := changeStatus(tx, &m, to); err != nil {
		return err
	}
	_, err := put(tx, f, m)
	return err
}

func changeStatus(tx *store.Tx, m *memex.Memory, to memex.Status) error {
	successor, err := tx.Find(string(m.SupersededBy))
	return rules.SetStatus(m, to, err == nil && successor.Live(tx.Now()))
}
