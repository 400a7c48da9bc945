package pages

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Board is the project's memories by their place on the ladder.
type Board struct {
	Columns []Column `json:"columns"`
	// Uncommitted is the first page of the UncommittedTotal files that differ from HEAD.
	Uncommitted      []store.Uncommitted `json:"uncommitted"`
	UncommittedTotal int                 `json:"uncommitted_total"`
}

// Column is one page of the memories in a state, newest first.
type Column struct {
	State    memex.ReviewState `json:"state"`
	Total    int               `json:"total"`
	Memories []Card            `json:"memories"`
}

// InboxRequest holds the offset of each column.
type InboxRequest struct {
	Draft, Proposed, Approved, Published, Rejected int `only:"web"`
	// Whole names a column that is wanted for a batch, and so not cut to a page.
	Whole memex.ReviewState `only:"web"`
}

var InboxOp = ops.Op[InboxRequest, Board]{Run: Inbox, Route: "GET /api/board"}

func (req InboxRequest) offsets() map[memex.ReviewState]int {
	return map[memex.ReviewState]int{
		memex.Draft: req.Draft, memex.Proposed: req.Proposed, memex.Approved: req.Approved,
		memex.Published: req.Published, memex.Rejected: req.Rejected,
	}
}

// Inbox returns the board, with each column from its offset on.
func Inbox(ctx context.Context, ws *store.Workspace, req InboxRequest) (Board, error) {
	snapshot, err := ws.Snapshot(memex.Project)
	if err != nil {
		return Board{}, err
	}
	now := ws.Now()
	byState := map[memex.ReviewState][]index.Entry{}
	for e := range snapshot.Entries() {
		switch state := view.State(ws, e); {
		case rules.Submittable(e, now): // also one that was approved locally
			byState[memex.Draft] = append(byState[memex.Draft], e)
		case !source.Of(e.Location).Tracked && !source.Of(e.Location).Elsewhere:
		case state == memex.Rejected && e.Status == memex.Active, e.Live(now):
			byState[state] = append(byState[state], e)
		}
	}
	var board Board
	for _, state := range memex.ReviewStates() {
		entries := byState[state]
		slices.SortFunc(entries, rules.NewestFirst)
		shown := page(req.offsets()[state], entries)
		if state == req.Whole {
			shown = view.Within(view.Window{Size: batchSize}, entries)
		}
		board.Columns = append(board.Columns, Column{state, len(entries), cardsOf(ws, view.Read(ws, shown))})
	}
	changes, err := uncommitted(ctx, ws)
	board.Uncommitted, board.UncommittedTotal = page(0, changes), len(changes)
	return board, err
}

// uncommitted leaves out conflicts, which cannot be committed as they are.
func uncommitted(ctx context.Context, ws *store.Workspace) ([]store.Uncommitted, error) {
	checkout, err := ws.Checkout()
	if err != nil {
		return nil, nil // the pages work without a repository
	}
	changes, err := checkout.Changes(ctx)
	return slices.DeleteFunc(changes, store.Uncommitted.Conflicted), err
}
