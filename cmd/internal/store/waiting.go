package store

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Copies divides the private copies of submitted memories by whether they have
// reached the default branch, even if someone has forgotten them there since.
func (c Checkout) Copies(ctx context.Context) (waiting, arrived []memex.ID, err error) {
	if waiting, err = c.ws.Source(source.Waiting).IDs(); err != nil || len(waiting) == 0 {
		return nil, nil, err
	}
	trunk, err := c.DefaultBranch(ctx)
	if err != nil {
		return nil, nil, err
	}
	files, err := c.Files(ctx, trunk.Commit, c.Dir)
	seen := map[memex.ID]bool{}
	for name := range files {
		id, _ := rules.IDOf(name)
		seen[id] = true
	}
	// History is slow in a large repository, so it is asked only about a copy that would be shown.
	if err == nil && slices.ContainsFunc(waiting, func(id memex.ID) bool { return !seen[id] && !c.Memories().Has(id) }) {
		var versions []gitsync.Version
		versions, err = c.History(ctx, trunk.Commit, c.Dir, 0)
		for _, v := range versions {
			id, _ := rules.IDOf(v.Path)
			seen[id] = true
		}
	}
	arrived = slices.DeleteFunc(slices.Clone(waiting), func(id memex.ID) bool { return !seen[id] })
	return slices.DeleteFunc(waiting, func(id memex.ID) bool { return seen[id] }), arrived, err
}

// DropArrivedCopies is housekeeping, so a failure is only a warning.
func (c Checkout) DropArrivedCopies(ctx context.Context) {
	_, arrived, err := c.Copies(ctx)
	if err == nil && len(arrived) > 0 {
		err = c.ws.Update(ctx, memex.Project, func(tx *Tx) error {
			for _, id := range arrived {
				tx.RemoveFile(tx.Source(source.Waiting).PathOf(id))
			}
			return nil
		})
	}
	if err != nil {
		c.ws.Warn("the next submit or pull tries again", "cannot drop the private copies of merged memories: %v", err)
	}
}
