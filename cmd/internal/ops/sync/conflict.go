package sync

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// Conflict is a personal memory that this machine (ours) and the sync remote
// (theirs) changed in ways that only a person can reconcile.
type Conflict struct {
	ID memex.ID
	// Path is the memory's file in the store, which still holds ours.
	Path string
	review.Versions
}

// setAside keeps the versions that are not in the store, so that resolve needs no network.
func setAside(files store.SyncFiles, conflicts []Conflict) error {
	err := errors.Join(os.RemoveAll(files.Base.Path), os.RemoveAll(files.Theirs.Path))
	for _, c := range conflicts {
		for dir, m := range map[memex.Dir]*memex.Memory{files.Base: c.Base, files.Theirs: c.Theirs} {
			if err == nil && m != nil {
				_, err = dir.Write(*m)
			}
		}
	}
	return err
}

// Conflicts returns those that the last sync met and that still stand, in the
// order of their ids. It needs neither git nor a repository.
func Conflicts(ws *store.Workspace) ([]Conflict, error) {
	if !ws.Access.Scope.Covers(memex.InPersonal) {
		return nil, nil
	}
	s, err := loadState(ws)
	files, store := ws.SyncFiles(), ws.Place(memex.InPersonal)
	var conflicts []Conflict
	for _, id := range slices.Sorted(maps.Keys(s.Held)) {
		c := Conflict{ID: id, Path: store.PathOf(id)}
		var errs [3]error
		c.Base, errs[0] = readIfThere(files.Base, id)
		c.Ours, errs[1] = readIfThere(store, id)
		c.Theirs, errs[2] = readIfThere(files.Theirs, id)
		if err := errors.Join(errs[:]...); err != nil {
			ws.Report(memex.ProblemOf("", err))
		} else if _, ok := reconcile(c.Versions); !ok {
			conflicts = append(conflicts, c)
		}
	}
	return conflicts, err
}

func readIfThere(dir memex.Dir, id memex.ID) (*memex.Memory, error) {
	f, err := dir.Read(id)
	if memex.HasCode(err, memex.CodeNotFound) {
		return nil, nil
	}
	return &f.Memory, err
}

// Settle ends a conflict with the merged memory, or with nil by forgetting it.
// The next sync carries the result. The caller must not hold the store's lock.
func Settle(ctx context.Context, ws *store.Workspace, c Conflict, merged *memex.Memory) error {
	unlock, err := lockState(ctx, ws)
	if err != nil {
		return err
	}
	defer unlock()
	return ws.Update(ctx, func(tx *store.Tx) error {
		current, err := Conflicts(ws)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(current, func(now Conflict) bool { return now.ID == c.ID && same(now.Ours, c.Ours) && same(now.Theirs, c.Theirs) }) {
			return memex.Errorf(memex.CodeRevisionConflict, "%s has changed since its conflict was read", c.ID).WithHint("run `open-memex resolve` again")
		}
		if merged != nil {
			_, err = tx.PutSlot(memex.InPersonal, *merged)
		} else if c.Ours != nil {
			err = tx.Erase(personalFile(tx, *c.Ours))
		}
		if err != nil {
			return err
		}
		// With theirs as its base, the merged memory reads as this machine's own change.
		s, err := loadState(ws)
		if delete(s.Held, c.ID); err == nil {
			err = s.save(ws)
		}
		if err != nil {
			return err
		}
		return tx.SyncFiles().Drop(c.ID)
	})
}
