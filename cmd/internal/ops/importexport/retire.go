package importexport

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// retirement is one Update that retires outdated memories.
type retirement struct {
	tx *store.Tx
	// successors are as this Update leaves them, since one may replace several.
	successors map[memex.ID]memex.File
	// written are those that were not here yet.
	written []arrival
}

// retire supersedes each memory by its replacement, or else archives it.
func (run *importRun) retire(ctx context.Context, outdated []Outdated) error {
	r := retirement{successors: map[memex.ID]memex.File{}}
	err := run.ws.Update(ctx, run.ws.Access.Scope, func(tx *store.Tx) error {
		r.tx = tx
		for _, o := range outdated {
			if err := r.retire(o); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range r.written {
		run.count(a)
		run.result.Skipped = max(0, run.result.Skipped-1)
	}
	run.result.Updated = true
	return nil
}

func (r *retirement) retire(o Outdated) error {
	old, err := r.tx.Source(o.old.Location).Read(o.ID)
	if err != nil || old.Revision() != o.old.Revision() {
		return memex.Errorf(memex.CodeConflict, "%s changed during the import", o.ID).WithHint("run it again")
	}
	next, err := r.successor(o.next)
	if err != nil {
		return err
	}
	if !next.Standing() || next.Location.Scope() != old.Location.Scope() {
		old.Status = memex.Archived
		_, err = r.tx.Put(old.Location, old.Memory)
		return err
	}
	if next.Supersedes == "" {
		next.Supersedes = old.ID
	} else {
		next.Links = append(next.Links, memex.Link{Type: memex.LinkSupersedes, To: old.ID})
	}
	if r.successors[next.ID], err = r.tx.Put(next.Location, next.Memory); err != nil {
		return err
	}
	pending, err := r.tx.Retire(old, next)
	if pending {
		r.tx.Warn("open-memex submit --all", "a shared memory stays live until its replacement is submitted")
	}
	return err
}

// successor returns the memory of an arrival, and writes it if it is not here.
func (r *retirement) successor(a *arrival) (memex.File, error) {
	if a == nil {
		return memex.File{}, nil
	}
	if f, ok := r.successors[a.Memory.ID]; ok {
		return f, nil
	}
	f, err := r.tx.Find(string(a.Memory.ID))
	if memex.HasCode(err, memex.CodeNotFound) {
		r.written = append(r.written, *a)
		f, err = put(r.tx, *a)
	}
	r.successors[f.ID] = f
	return f, err
}
