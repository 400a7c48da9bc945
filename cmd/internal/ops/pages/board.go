package pages

import (
	"context"
	"maps"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// pageSize bounds every list, so that a page costs the same in any store.
const pageSize = 30

// Board is the project's memories by their place on the ladder.
type Board struct {
	Columns []Column `json:"columns"`
	// Uncommitted is the first page of the UncommittedTotal files that differ from HEAD.
	Uncommitted      []submit.Uncommitted `json:"uncommitted"`
	UncommittedTotal int                  `json:"uncommitted_total"`
}

// Column is one page of the memories in a state, newest first.
type Column struct {
	State    memex.ReviewState `json:"state"`
	Total    int               `json:"total"`
	Memories []Card            `json:"memories"`
}

// Card is a memory on the board.
type Card struct {
	store.View
	// Waiting marks the drafts that may be submitted together.
	Waiting bool `json:"waiting"`
}

// InboxRequest holds the offset of each column.
type InboxRequest struct {
	Draft, Proposed, Approved, Published, Rejected int `only:"web"`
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
		switch state := ws.State(e); {
		case submit.Submittable(e, now): // also one that was approved locally
			byState[memex.Draft] = append(byState[memex.Draft], e)
		case e.Location != memex.InRepo:
		case state == memex.Rejected && e.Status == memex.Active, e.Live(now):
			byState[state] = append(byState[state], e)
		}
	}
	var board Board
	for _, state := range memex.ReviewStates() {
		entries := byState[state]
		slices.SortFunc(entries, store.NewestFirst)
		column := Column{State: state, Total: len(entries), Memories: []Card{}}
		for _, v := range ws.Views(firstPage(entries[min(max(req.offsets()[state], 0), len(entries)):])) {
			e, _ := snapshot.Entry(v.ID)
			column.Memories = append(column.Memories, Card{v, store.Waiting(e, now)})
		}
		board.Columns = append(board.Columns, column)
	}
	board.Uncommitted, board.UncommittedTotal, err = uncommitted(ctx, ws)
	return board, err
}

// uncommitted leaves out conflicts, which cannot be committed as they are.
func uncommitted(ctx context.Context, ws *store.Workspace) (page []submit.Uncommitted, total int, err error) {
	page = []submit.Uncommitted{}
	repo, ok := repoOf(ws)
	if !ok {
		return page, 0, nil
	}
	edits, err := repo.Uncommitted(ctx, ws.Settings.MemoryDir)
	maps.DeleteFunc(edits, func(name string, edit gitsync.Edit) bool {
		_, isMemory := memex.Stem(name)
		return !isMemory || edit == gitsync.EditConflicted
	})
	for _, name := range firstPage(slices.Sorted(maps.Keys(edits))) {
		stem, _ := memex.Stem(name)
		f, _ := ws.Place(memex.InRepo).ReadFile(name) // the snapshot has reported what cannot be read
		page = append(page, submit.Uncommitted{ID: memex.ID(stem), Path: f.Path, Change: edits[name], Content: f.Content})
	}
	return page, len(edits), err
}

func firstPage[T any](items []T) []T { return store.List(items[:min(pageSize, len(items))]) }
