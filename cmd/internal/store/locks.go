package store

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store/batch"
	"github.com/open-memex/open-memex/cmd/internal/store/lock"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// There is one lock for the personal memories, and one for each project's drafts,
// sessions and work trees. Namespaces share them, since they share the work trees.
// Only who holds the personal lock waits for a second, so no two wait for each other.
const personalLock = string(memex.Personal)

func (w *Workspace) lockName(scope memex.Scope) string {
	if scope == memex.Personal {
		return personalLock
	}
	return string(w.Project.Key)
}

// lockFile returns a file in the folder of a lock.
func (p Paths) lockFile(lock, name string) string { return filepath.Join(p.Home, "locks", lock, name) }

// undoLog is where a change whose first lock is this one keeps its way back.
func (p Paths) undoLog(lock string) string { return p.lockFile(lock, "undo.json") }

// locks are those that one Update holds.
type locks struct {
	ctx      context.Context
	paths    Paths
	step     func() error
	names    []string
	releases []lock.Release
}

func (w *Workspace) lock(ctx context.Context, scope memex.Scope) (*locks, error) {
	// The first release has this one lock for everything, and its server may still be running.
	release, err := lock.Share(ctx, filepath.Join(w.Paths.Home, "lock"))
	if err != nil {
		return nil, err
	}
	held := &locks{ctx: ctx, paths: w.Paths, step: w.store.config.Step, releases: []lock.Release{release}}
	for _, one := range []memex.Scope{memex.Personal, memex.Project} {
		if err == nil && (scope == one || scope == memex.Both) {
			err = held.take(w.lockName(one))
		}
	}
	if err != nil {
		held.release()
		return nil, err
	}
	// A killed change of both scopes may have left this project half written.
	if scope == memex.Project && exists(w.Paths.undoLog(personalLock)) {
		held.release()
		return w.lock(ctx, memex.Both)
	}
	return held, nil
}

// take waits for a lock, and undoes the change of a holder that was killed.
func (l *locks) take(name string) error {
	if l.holds(name) {
		return nil
	}
	if len(l.names) > 0 && !l.holds(personalLock) {
		return errors.New("a second project was locked without the personal scope")
	}
	release, err := lock.Take(l.ctx, l.paths.lockFile(name, "lock"))
	if err != nil {
		return err
	}
	l.names = append(l.names, name)
	l.releases = append(l.releases, release)

	path := l.paths.undoLog(name)
	log, err := batch.ReadLog(path, l.step)
	if errors.Is(err, fs.ErrNotExist) {
		return durable.Sweep(filepath.Dir(path)) // a half-written log holds text too
	}
	for _, other := range log.Locks {
		err = cmp.Or(err, l.take(other))
	}
	if err != nil {
		return err
	}
	return log.Undo()
}

func (l *locks) holds(name string) bool { return slices.Contains(l.names, name) }

func (l *locks) log() batch.Log {
	return batch.Log{Path: l.paths.undoLog(l.names[0]), Step: l.step, Locks: l.names}
}

func (l *locks) release() {
	for _, release := range slices.Backward(l.releases) {
		release()
	}
}

// recover settles what killed writers left, so that a read sees all of a change
// or none. It waits for no lock: whoever holds one is alive, and does the same.
func (w *Workspace) recover(ctx context.Context) {
	var err error
	for _, scope := range []memex.Scope{memex.Personal, memex.Project} {
		if exists(w.Paths.undoLog(w.lockName(scope))) {
			err = cmp.Or(err, w.Update(lock.NoWait(), scope, func(*Tx) error { return nil }))
		}
	}
	if c, treeErr := w.Checkout(); treeErr == nil && exists(c.recordPath()) {
		err = cmp.Or(err, c.recover(ctx))
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		w.Warn(memex.Explain(err).Hint, "an interrupted change is not undone yet: %v", err)
	}
}
