package search

import (
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Reindexed counts the memories that the new indexes hold.
type Reindexed struct {
	Memories int `json:"indexed"`
}

// Reindex builds the indexes of every place anew. No result depends on it: it
// only moves the work out of the next search, and packs the index tightly.
func Reindex(ws *store.Workspace) (Reindexed, error) {
	places, err := ws.Places(memex.Both)
	if err != nil {
		return Reindexed{}, err
	}
	var result Reindexed
	for _, dir := range places {
		memories, err := ws.Index(dir).Rebuild()
		if err != nil {
			return Reindexed{}, err
		}
		result.Memories += memories
	}
	ws.Refresh()
	_, err = ws.Snapshot(memex.Both) // reports the files that cannot be read
	return result, err
}
