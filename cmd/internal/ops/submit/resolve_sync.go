package submit

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// syncConflicts are those that `sync` left in the personal store.
func syncConflicts(ctx context.Context, ws *store.Workspace) ([]candidate, error) {
	conflicts, err := sync.Conflicts(ws)
	candidates := make([]candidate, len(conflicts))
	for i, c := range conflicts {
		candidates[i] = candidate{
			ConflictedFile: ConflictedFile{ID: c.ID, Path: c.Path, Location: memex.InPersonal, Ours: "this machine", Theirs: "the sync remote"},
			versions:       c.Versions,
			settle:         func(merged *memex.Memory) error { return sync.Settle(ctx, ws, c, merged) },
		}
	}
	return candidates, err
}
