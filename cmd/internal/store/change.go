package store

import (
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/memex"
)

// Ref names a memory that is to be changed.
type Ref struct {
	// ID may be shortened, and may end in @REVISION.
	ID string
	// Revision, if set, is the one that the caller saw.
	Revision memex.Revision
	// Anywhere also takes a memory that was submitted on another branch.
	Anywhere bool
}

// Pinned spells an ID that names a memory only while it is at a revision.
func Pinned(id memex.ID, at memex.Revision) string { return string(id) + "@" + string(at) }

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
		scope = rules.Widen(scope, f.Location.Scope())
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
