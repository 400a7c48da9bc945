package store

import (
	"context"
	"errors"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Update runs change with scope locked against every other writer, in this
// process and others. If change returns nil, all that it wrote goes to disk
// together; otherwise nothing does. It must not run git or wait for the network.
func (w *Workspace) Update(ctx context.Context, scope memex.Scope, change func(tx *Tx) error) error {
	if err := w.Access.Writable(); err != nil {
		return err
	}
	if w.tx != nil {
		return errors.New("an Update was started within another")
	}
	held, err := w.lock(ctx, scope)
	if err != nil {
		return err
	}
	defer held.release()
	w.Refresh()
	w.tx = &Tx{Workspace: w, work: &work{locks: held}}
	defer func() {
		w.tx = nil
		w.Refresh()
	}()
	if err := change(w.tx); err != nil {
		return err
	}
	return w.tx.apply()
}

// Ref names a memory that is to be changed.
type Ref struct {
	// ID may be shortened.
	ID string
	// Revision, if set, is the one that the caller saw.
	Revision memex.Revision
	// Anywhere also takes a memory that was submitted on another branch.
	Anywhere bool
}

// Change is Update for one memory, which it reads under the lock.
func (w *Workspace) Change(ctx context.Context, ref Ref, change func(tx *Tx, f memex.File) error) error {
	if err := w.Access.Writable(); err != nil {
		return err
	}
	first, err := w.claim(ref) // to learn which lock it is under
	if err != nil {
		return err
	}
	ref.ID = string(first.ID)
	return w.Update(ctx, first.Location.Scope(), func(tx *Tx) error {
		f, err := tx.Claim(ref)
		if err != nil {
			return err
		}
		return change(tx, f)
	})
}

// Claim returns the memory that ref names, unless it has changed since the caller saw it.
func (tx *Tx) Claim(ref Ref) (memex.File, error) { return tx.claim(ref) }

func (w *Workspace) claim(ref Ref) (memex.File, error) {
	find := w.Find
	if ref.Anywhere {
		find = w.FindAnywhere
	}
	f, err := find(ref.ID)
	if err != nil || ref.Revision == "" || ref.Revision == f.Revision() {
		return f, err
	}
	conflict := memex.Errorf(memex.CodeRevisionConflict, "%s has changed since it was read", f.ID).
		WithHint("read it again with `open-memex get %s`, and redo the change", f.ID)
	conflict.Revision = f.Revision()
	return memex.File{}, conflict
}

func (tx *Tx) apply() error {
	if err := tx.eraseTraces(); err != nil {
		return err
	}
	for _, n := range tx.notes {
		if err := n.Save(&tx.batch); err != nil {
			return err
		}
	}
	var finish func() error
	if len(tx.erased)+len(tx.outdated) > 0 {
		finish = tx.purgeIndexes
	}
	return tx.batch.Apply(tx.locks.log(), finish)
}

// SaveAs writes a file that the user named and that is no part of the store, such as an export.
func SaveAs(path string, data []byte) error { return durable.Write(path, data, durable.Private) }
