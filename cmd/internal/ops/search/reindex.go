package search

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Reindexed counts the memories that the new indexes hold.
type Reindexed struct {
	Memories int `json:"indexed"`
}

var ReindexOp = ops.Op[ops.None, Reindexed]{
	Run: Reindex, Command: "reindex",
	Summary: "Build the search index anew",
	About:   "The index follows the files and repairs itself. This only does the work ahead of the next search, and has the model read what it has not.",
}

// Reindex builds the indexes of every source anew. No result depends on it: it
// only moves the work out of the next search, and packs the index tightly.
func Reindex(ctx context.Context, ws *store.Workspace, _ ops.None) (Reindexed, error) {
	sources, err := ws.Searched(memex.Both)
	if err != nil {
		return Reindexed{}, err
	}
	var result Reindexed
	for _, s := range sources {
		memories, err := ws.Index(s).Rebuild()
		if err != nil {
			return Reindexed{}, err
		}
		result.Memories += memories
	}
	ws.Embed(ctx)
	ws.Refresh()
	_, err = ws.Snapshot(memex.Both) // reports the files that cannot be read
	return result, err
}
