package admin

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Inventory is everything that an agent can recall here, by where it lives.
type Inventory struct {
	Total    int           `json:"total"`
	Personal []view.Memory `json:"personal"`
	Repo     []view.Memory `json:"repo"`
	Outbox   []view.Memory `json:"outbox"`
	// Hidden counts the memories that are kept but not recalled, by reason.
	Hidden map[string]int `json:"hidden"`
}

// InventoryRequest selects a scope.
type InventoryRequest struct {
	Scope  string     `choices:"$scopes" default:"both"`
	Format ops.Format `choices:"text json" default:"text"`
}

var InventoryOp = ops.Op[InventoryRequest, Inventory]{
	Run: TakeInventory, Command: "inventory",
	Summary:  "Show everything that an agent can recall here",
	Examples: []string{"open-memex inventory", "open-memex inventory --scope personal --format json"},
}

// TakeInventory lists every live memory of a scope, or of both, newest first.
func TakeInventory(_ context.Context, ws *store.Workspace, req InventoryRequest) (Inventory, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Inventory{}, err
	}
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return Inventory{}, err
	}
	inventory := Inventory{Hidden: map[string]int{}}
	live, now := map[memex.Location][]index.Entry{}, ws.Now()
	for _, e := range slices.SortedFunc(snapshot.Entries(), rules.NewestFirst) {
		if e.Live(now) {
			live[e.Location] = append(live[e.Location], e)
		} else {
			inventory.Hidden[whyHidden(e)]++
		}
	}
	inventory.Personal = view.All(ws, live[memex.InPersonal])
	inventory.Repo = view.All(ws, live[memex.InRepo])
	inventory.Outbox = view.All(ws, live[memex.InOutbox])
	inventory.Total = len(inventory.Personal) + len(inventory.Repo) + len(inventory.Outbox)
	return inventory, nil
}

func whyHidden(e index.Entry) string {
	switch {
	case e.Slot == memex.SlotConflict:
		return "conflicted"
	case e.Slot == memex.SlotForgotten:
		return "forgotten"
	case e.Status != memex.Active && e.Status != memex.Deprecated:
		return string(e.Status)
	case e.State == memex.Rejected:
		return string(e.State)
	}
	return "expired"
}
