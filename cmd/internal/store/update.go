package store

import (
	"context"
	"errors"

	"github.com/open-memex/open-memex/memex"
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
