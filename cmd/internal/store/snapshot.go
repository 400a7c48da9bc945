package store

import (
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Snapshot returns every memory of scope that the request may see, and reports
// the files that cannot be read. It is valid until w is closed; the caller does
// not close it. Calls share one snapshot until the next Update or Refresh.
func (w *Workspace) Snapshot(scope memex.Scope) (*index.Snapshot, error) {
	scope, err := w.Access.Narrow(scope)
	if err != nil {
		return nil, err
	}
	if snapshot := w.snapshots[scope]; snapshot != nil {
		return snapshot, nil
	}
	if scope.Covers(source.Waiting) {
		w.settleWaiting()
	}
	sources, err := w.Searched(scope)
	if err != nil {
		return nil, err
	}
	indexes := make([]*index.Index, len(sources))
	for i, s := range sources {
		indexes[i] = w.Index(s)
		if s.InWorkTree() {
			defer label(w.indexDir(s), s.Path)
		}
	}
	snapshot, err := index.Read(indexes...)
	if err != nil {
		return nil, err
	}
	w.Report(snapshot.Problems()...)
	w.snapshots[scope] = snapshot
	w.opened = append(w.opened, snapshot)
	return snapshot, nil
}

// Covering is Snapshot, but takes a wider one that is already at hand.
func (w *Workspace) Covering(scope memex.Scope) (*index.Snapshot, error) {
	if both := w.snapshots[memex.Both]; both != nil {
		return both, nil
	}
	return w.Snapshot(scope)
}

// Read returns the memory behind an entry of a snapshot.
func (w *Workspace) Read(e index.Entry) (memex.File, error) {
	return w.Source(e.Location).dir.ReadFile(e.Name)
}

// Index returns the index of one of the Sources.
func (w *Workspace) Index(s Source) *index.Index { return w.store.index(s.dir, w.indexDir(s)) }

func (w *Workspace) indexDir(s Source) string {
	name := string(s.dir.Location)
	if s.InWorkTree() {
		name = treeIndexPrefix + memex.ContentHash(s.Path)
	}
	return filepath.Join(w.Paths.Of(IndexArea, s.dir.Location.Scope()), name)
}
