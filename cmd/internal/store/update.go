package store

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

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
	w.tx = &Tx{Workspace: w, work: &work{locks: held, byAgent: w.ByTool}}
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
	// ID may be shortened, and may end in @REVISION.
	ID string
	// Revision, if set, is the one that the caller saw.
	Revision memex.Revision
	// Anywhere also takes a memory that was submitted on another branch.
	Anywhere bool
}

// Refs returns first, and others that are looked for in the same places.
func Refs(first Ref, more []string) []Ref {
	refs := []Ref{first}
	for _, id := range more {
		refs = append(refs, Ref{ID: id, Anywhere: first.Anywhere})
	}
	return refs
}

// Change is Update for one memory, which it reads under the lock.
func (w *Workspace) Change(ctx context.Context, ref Ref, change func(tx *Tx, f memex.File) error) error {
	return w.ChangeAll(ctx, []Ref{ref}, change)
}

// ChangeAll is Change for several memories in one Update.
func (w *Workspace) ChangeAll(ctx context.Context, refs []Ref, change func(tx *Tx, f memex.File) error) error {
	if err := w.Access.Writable(); err != nil {
		return err
	}
	var scope memex.Scope
	for _, ref := range refs {
		f, err := w.claim(ref) // to learn which lock it is under
		if err != nil {
			return err
		}
		if scope = cmp.Or(scope, f.Location.Scope()); scope != f.Location.Scope() {
			scope = memex.Both
		}
	}
	return w.Update(ctx, scope, func(tx *Tx) error { return tx.Each(refs, change) })
}

// Each checks all revisions first, and then changes each memory once, as the changes before have left it.
func (tx *Tx) Each(refs []Ref, change func(tx *Tx, f memex.File) error) error {
	var claimed []memex.File
	for _, ref := range refs {
		f, err := tx.Claim(ref)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(claimed, func(other memex.File) bool { return other.Path == f.Path }) {
			claimed = append(claimed, f)
		}
	}
	for _, f := range claimed {
		f, err := tx.Source(f.Location).Read(f.ID)
		if err == nil {
			err = change(tx, f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Claim returns the memory that ref names, unless it has changed since the caller saw it.
func (tx *Tx) Claim(ref Ref) (memex.File, error) { return tx.claim(ref) }

func (w *Workspace) claim(ref Ref) (memex.File, error) {
	find := w.Find
	if ref.Anywhere {
		find = w.FindAnywhere
	}
	f, err := find(ref.ID)
	if err != nil {
		return f, err
	}
	return f, checkRevision(f, ref.Revision)
}

func checkRevision(f memex.File, seen memex.Revision) error {
	if seen == "" || seen == f.Revision() {
		return nil
	}
	conflict := memex.Errorf(memex.CodeRevisionConflict, "%s has changed since it was read", f.ID).
		WithHint("read it again with `open-memex get %s`, and redo the change", f.ID)
	conflict.Revision = f.Revision()
	return conflict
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

// Scratch makes a temporary folder, such as for a clone.
func Scratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "open-memex-")
	return dir, func() { _ = os.RemoveAll(dir) }, err // the system clears what is left
}
