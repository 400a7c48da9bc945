package store

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// lockPatience is long enough for another process's commit hooks or import.
const lockPatience = 2 * time.Minute

// Tx is the one write path. It exists only while the store is locked, so what
// is read through it is current. It does not roll back: each write is durable
// when it returns.
type Tx struct {
	*Workspace
	// Redacted reports whether anything was masked so far.
	Redacted bool
}

// Update runs change with the store locked against every other writer, in this
// process and others. It must not be nested.
func (w *Workspace) Update(ctx context.Context, change func(tx *Tx) error) error {
	if err := w.Writable(); err != nil {
		return err
	}
	unlock, err := w.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	w.Refresh()
	return change(&Tx{Workspace: w})
}

// One lock serves all namespaces, since they share the repo's files.
func (w *Workspace) lock(ctx context.Context) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	if err := durable.MkdirAll(w.Home, durable.Private); err != nil {
		return nil, err
	}
	select {
	case w.gateway.writer <- struct{}{}:
	case <-ctx.Done():
		return nil, errBusy(ctx.Err())
	}
	file := flock.New(filepath.Join(w.Home, "lock"))
	if _, err := file.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		<-w.gateway.writer
		if errors.Is(err, ctx.Err()) {
			err = errBusy(err)
		}
		return nil, err
	}
	return func() {
		_ = file.Unlock() // closing the file releases the lock in any case
		<-w.gateway.writer
	}, nil
}

func errBusy(cause error) error {
	return memex.Errorf(memex.CodeFailed, "another open-memex is still writing to the store: %w", cause).
		WithHint("try again when it has finished")
}

// Put cleans m and writes it at a location. It refuses a fact slot, which
// changes only under its own revision check: see PutSlot.
func (tx *Tx) Put(at memex.Location, m memex.Memory) (memex.File, error) {
	if err := RefuseSlot(m); err != nil {
		return memex.File{}, err
	}
	return tx.PutSlot(at, m)
}

// PutSlot is Put for the operations that keep the rules of fact slots.
func (tx *Tx) PutSlot(at memex.Location, m memex.Memory) (memex.File, error) {
	files, err := tx.PutAll(at, []memex.Memory{m})
	if err != nil {
		return memex.File{}, err
	}
	return files[0], nil
}

// PutAll is PutSlot for many memories at once. If one is invalid, none is written.
func (tx *Tx) PutAll(at memex.Location, memories []memex.Memory) ([]memex.File, error) {
	cleaned := make([]memex.Memory, len(memories))
	for i, m := range memories {
		var err error
		if cleaned[i], err = tx.Clean(m); err != nil {
			return nil, err
		}
	}
	if err := tx.admit(at); err != nil {
		return nil, err
	}
	defer tx.Refresh()
	return tx.Place(at).WriteAll(cleaned)
}

// Remove deletes f's file and nothing else, as when a memory moves. Erase forgets.
func (tx *Tx) Remove(f memex.File) error {
	if err := tx.admit(f.Location); err != nil {
		return err
	}
	defer tx.Refresh()
	return durable.Remove(f.Path)
}

// admit decides whether the request may change a place, and prepares it.
func (tx *Tx) admit(at memex.Location) error {
	if _, err := tx.Narrow(at.Scope()); err != nil || at == memex.InPersonal {
		return err
	}
	if tx.agent {
		if err := tx.Project.refuseHomeless(); err != nil {
			return err
		}
	}
	if at == memex.InRepo {
		if tx.repoRefusal != nil {
			return tx.repoRefusal
		}
		// A killed writer's leftovers would show in git status.
		if err := durable.Sweep(tx.Place(at).Path); err != nil {
			return err
		}
	}
	if tx.Project.InRepo {
		if err := tx.Project.tree.PinProjectKey(tx.Project.Key); err != nil {
			tx.Warn("drafts will not follow this clone if it moves or its remote changes", "cannot pin the project's key: %v", err)
		}
	}
	return nil
}

// RefuseSlot fails for a fact slot.
func RefuseSlot(m memex.Memory) error {
	if m.Fact == nil {
		return nil
	}
	return memex.Errorf(memex.CodeState, "%s is a fact slot, which changes only under its revision check", m.ID).
		WithHint("use `open-memex fact set` or `open-memex fact forget` (over MCP, fact_apply or fact_forget)")
}

// CheckRevision fails if the caller saw another revision of f. An empty one checks nothing.
func CheckRevision(f memex.File, seen memex.Revision) error {
	if seen == "" || seen == f.Revision() {
		return nil
	}
	err := memex.Errorf(memex.CodeRevisionConflict, "%s has changed since it was read", f.ID).
		WithHint("read it again with `open-memex get %s`, and redo the change", f.ID)
	err.Revision = f.Revision()
	return err
}
