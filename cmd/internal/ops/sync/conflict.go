package sync

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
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
func setAside(tx *store.Tx, conflicts []Conflict) error {
	files := tx.Paths.Sync()
	for _, dir := range []memex.Dir{files.Base, files.Theirs} {
		names, err := dir.Names()
		if err != nil {
			return err
		}
		for _, name := range names {
			tx.RemoveFile(filepath.Join(dir.Path, name))
		}
	}
	for _, c := range conflicts {
		for dir, m := range map[memex.Dir]*memex.Memory{files.Base: c.Base, files.Theirs: c.Theirs} {
			if m == nil {
				continue
			}
			data, err := memex.Encode(*m)
			if err != nil {
				return err
			}
			tx.WriteFile(dir.PathOf(c.ID), data)
		}
	}
	return nil
}

// Conflicts returns those that the last sync met and that still stand, in the
// order of their ids. It needs neither git nor a repository.
func Conflicts(ws *store.Workspace) ([]Conflict, error) {
	if !ws.Access.Scope.Covers(memex.InPersonal) {
		return nil, nil
	}
	s, err := loadState(ws)
	files, personal := ws.Paths.Sync(), ws.Source(memex.InPersonal)
	var conflicts []Conflict
	for _, id := range slices.Sorted(maps.Keys(s.Held)) {
		c := Conflict{ID: id, Path: personal.PathOf(id)}
		var errs [3]error
		c.Base, errs[0] = orNil(files.Base.Read(id))
		c.Ours, errs[1] = orNil(personal.Read(id))
		c.Theirs, errs[2] = orNil(files.Theirs.Read(id))
		if err := errors.Join(errs[:]...); err != nil {
			ws.Report(memex.ProblemOf("", err))
		} else if _, ok := reconcile(c.Versions); !ok {
			conflicts = append(conflicts, c)
		}
	}
	return conflicts, err
}

func orNil(f memex.File, err error) (*memex.Memory, error) {
	if memex.HasCode(err, memex.CodeNotFound) {
		return nil, nil
	}
	return &f.Memory, err
}

// End ends the conflict with the merged memory, or with nil by forgetting it.
// The next sync carries the result.
func (c Conflict) End(ctx context.Context, ws *store.Workspace, merged *memex.Memory) error {
	unlock, err := lockState(ctx, ws)
	if err != nil {
		return err
	}
	defer unlock()
	return ws.Update(ctx, memex.Personal, func(tx *store.Tx) error {
		current, err := Conflicts(ws)
		if err != nil {
			return err
		}
		unchanged := func(now Conflict) bool { return now.ID == c.ID && same(now.Ours, c.Ours) && same(now.Theirs, c.Theirs) }
		if !slices.ContainsFunc(current, unchanged) {
			return memex.Errorf(memex.CodeRevisionConflict, "%s has changed since its conflict was read", c.ID).
				WithHint("run `open-memex resolve` again")
		}
		if merged != nil {
			_, err = tx.PutAny(memex.InPersonal, *merged)
		} else {
			err = tx.Erase(personalFile(tx, *cmp.Or(c.Ours, c.Theirs)))
		}
		if err != nil {
			return err
		}
		// With theirs as its base, the merged memory reads as this machine's own change.
		s, err := loadState(ws)
		if err != nil {
			return err
		}
		delete(s.Held, c.ID)
		tx.RemoveFile(ws.Paths.Sync().Base.PathOf(c.ID))
		tx.RemoveFile(ws.Paths.Sync().Theirs.PathOf(c.ID))
		return s.save(tx)
	})
}
