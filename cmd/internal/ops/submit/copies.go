package submit

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// elsewhere returns the private copies of the submitted memories that would be
// lost with their branch.
func (c checkout) elsewhere(ctx context.Context, ws *store.Workspace, uncommitted []Uncommitted) ([]store.View, error) {
	waiting, arrived, err := c.sortCopies(ctx, ws)
	if err == nil && len(arrived) > 0 && ws.Writable() == nil {
		err = ws.Update(ctx, func(tx *store.Tx) error {
			c.dropArrivedCopies(ctx, tx)
			return nil
		})
	}
	views := []store.View{}
	for _, name := range waiting {
		id, _ := idOf(name)
		if exists(c.place.PathOf(id)) || slices.ContainsFunc(uncommitted, func(u Uncommitted) bool { return u.ID == id }) {
			continue
		}
		if f, err := ws.Submitted().ReadFile(name); err != nil {
			ws.Report(memex.ProblemOf(ws.Submitted().PathOf(id), err))
		} else {
			views = append(views, ws.View(f))
		}
	}
	return views, err
}

// sortCopies divides the names of the private copies by whether their memories
// have reached the default branch, even if someone has forgotten them there since.
func (c checkout) sortCopies(ctx context.Context, ws *store.Workspace) (waiting, arrived []string, err error) {
	if waiting, err = ws.Submitted().Names(); err != nil || len(waiting) == 0 {
		return nil, nil, err
	}
	trunk, err := c.DefaultBranch(ctx)
	if err != nil {
		return nil, nil, err
	}
	files, err := c.Files(ctx, trunk.Commit, c.dir)
	if err != nil {
		return nil, nil, err
	}
	seen := map[memex.ID]bool{}
	see := func(file string) {
		id, ok := idOf(file)
		seen[id] = ok
	}
	hasArrived := func(name string) bool {
		id, _ := idOf(name)
		return seen[id]
	}
	for name := range files {
		see(name)
	}
	// History is slow in a large repository, so it is asked only about a copy that would be listed.
	if slices.ContainsFunc(waiting, func(name string) bool { return !hasArrived(name) && !exists(filepath.Join(c.place.Path, name)) }) {
		versions, err := c.History(ctx, trunk.Commit, c.dir, 0)
		if err != nil {
			return nil, nil, err
		}
		for _, v := range versions {
			see(path.Base(v.Path))
		}
	}
	arrived = slices.DeleteFunc(slices.Clone(waiting), func(name string) bool { return !hasArrived(name) })
	return slices.DeleteFunc(waiting, hasArrived), arrived, nil
}

// dropArrivedCopies is housekeeping: it need not be durable, and a failure is only a warning.
func (c checkout) dropArrivedCopies(ctx context.Context, tx *store.Tx) {
	_, arrived, err := c.sortCopies(ctx, tx.Workspace)
	for _, name := range arrived {
		err = errors.Join(err, os.Remove(filepath.Join(tx.Submitted().Path, name)))
	}
	if err != nil {
		tx.Warn("the next `open-memex sync-status` tries again", "cannot drop the private copies of merged memories: %v", err)
	}
}
