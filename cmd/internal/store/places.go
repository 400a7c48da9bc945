package store

import (
	"path/filepath"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Place returns the directory at a location, without regard to Access.
func (w *Workspace) Place(at memex.Location) memex.Dir {
	if at == memex.InRepo {
		return memex.Dir{Path: filepath.Join(w.Project.Root, filepath.FromSlash(w.Settings.MemoryDir)), Location: at}
	}
	return memex.Dir{Path: w.ScopeDir(MemoryArea, at.Scope()), Location: at}
}

// Submitted holds a private copy of each submitted memory until it is seen on
// the default branch, since the branch that has it may be deleted.
func (w *Workspace) Submitted() memex.Dir {
	return memex.Dir{Path: w.ScopeDir(submittedArea, memex.Project), Location: memex.InOutbox}
}

// Places returns the directories of scope that the request may see. The repo
// comes before the outbox, since its copy of an id wins.
func (w *Workspace) Places(scope memex.Scope) ([]memex.Dir, error) {
	scope, err := w.Narrow(scope)
	if err != nil {
		return nil, err
	}
	var places []memex.Dir
	for _, at := range []memex.Location{memex.InRepo, memex.InOutbox, memex.InPersonal} {
		if scope.Covers(at) && (at != memex.InRepo || w.repoIsReadable()) {
			places = append(places, w.Place(at))
		}
	}
	return places, nil
}

func (w *Workspace) repoIsReadable() bool {
	if w.repoRefusal != nil {
		w.Report(memex.ProblemOf("", w.repoRefusal))
		return false
	}
	if dir := w.Settings.MemoryDir; w.Project.InRepo && w.Project.tree.SparseHides(dir) {
		w.Warn("git sparse-checkout add "+dir, "this sparse checkout leaves out %s, so the team's memories are missing", dir)
	}
	return true
}

// Index returns the index of one of the Places.
func (w *Workspace) Index(dir memex.Dir) *index.Index {
	return w.gateway.index(dir, w.indexDir(dir))
}

func (w *Workspace) indexDir(dir memex.Dir) string {
	name := string(dir.Location)
	if dir.Location == memex.InRepo { // each work tree has files of its own
		name += "-" + memex.ContentHash(dir.Path)
	}
	return filepath.Join(w.ScopeDir(IndexArea, dir.Location.Scope()), name)
}

// Snapshot returns every memory of scope that the request may see, and reports
// the files that cannot be read. It is valid until w is closed; the caller does
// not close it. Calls share one snapshot until the next write or Refresh.
func (w *Workspace) Snapshot(scope memex.Scope) (*index.Snapshot, error) {
	scope, err := w.Narrow(scope)
	if err != nil {
		return nil, err
	}
	if snapshot := w.snapshots[scope]; snapshot != nil {
		return snapshot, nil
	}
	places, err := w.Places(scope)
	if err != nil {
		return nil, err
	}
	indexes := make([]*index.Index, len(places))
	for i, dir := range places {
		indexes[i] = w.Index(dir)
	}
	snapshot, err := index.Read(indexes...)
	if err != nil {
		return nil, err
	}
	w.Report(snapshot.Problems()...)
	w.snapshots[scope], w.opened = snapshot, append(w.opened, snapshot)
	return snapshot, nil
}

// covering is Snapshot, but takes a wider one that is already at hand.
func (w *Workspace) covering(scope memex.Scope) (*index.Snapshot, error) {
	if both := w.snapshots[memex.Both]; both != nil {
		return both, nil
	}
	return w.Snapshot(scope)
}

// Refresh makes the next read look at the files again, for an operation that
// changed them by other means than a Tx, such as git.
func (w *Workspace) Refresh() {
	clear(w.snapshots)
	clear(w.confirmations)
}
