package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex"
)

// CachePath returns the path of something that is remembered about the project, and could be worked out again.
func (w *Workspace) CachePath(name string) string {
	return filepath.Join(w.Paths.Of(cacheArea, memex.Project), name)
}

// treeCache returns the path of something that is remembered about this work tree.
func (w *Workspace) treeCache(name string) string {
	tree := filepath.Base(w.indexDir(w.Source(memex.InRepo))) // so that it is freed with the index
	return filepath.Join(w.CachePath(tree), name)
}

// labelFile, in the index of a work tree, names the folder that it covers.
const labelFile = "folder"

// label is also how a forget finds other projects' work trees. It may fail: an index without one is only freed sooner.
func label(indexDir, folder string) {
	if path := filepath.Join(indexDir, labelFile); !exists(path) && exists(folder) {
		_ = os.MkdirAll(indexDir, 0o700) // a few files get no segment
		_ = os.WriteFile(path, []byte(folder), 0o600)
	}
}

// treeIndex is the index of a folder in some work tree.
type treeIndex struct{ dir, folder string }

const treeIndexPrefix = string(memex.InRepo) + "-"

func (w *Workspace) treeIndexes() (found []treeIndex) {
	parent := w.Paths.Of(IndexArea, memex.Project)
	entries, _ := os.ReadDir(parent) // none yet
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), treeIndexPrefix) {
			folder, _ := os.ReadFile(filepath.Join(dir, labelFile))
			found = append(found, treeIndex{dir, string(folder)})
		}
	}
	return found
}

// eachProject calls visit with w as it would be in each project that has anything in w's space.
func (w *Workspace) eachProject(visit func(*Workspace) error) (err error) {
	for _, key := range w.Paths.Projects(MemoryArea, WaitingArea, SessionArea, IndexArea, cacheArea, followedArea) {
		err = errors.Join(err, visit(w.InProject(key)))
	}
	return err
}

// purgeProject rids the project's indexes of what is no longer in a memory. Of those
// for other work trees, it deletes the ones that are not to be kept.
func (w *Workspace) purgeProject(keep func(treeIndex) bool) (err error) {
	for _, at := range source.PerProject() {
		err = errors.Join(err, w.Index(w.Source(at)).Purge())
	}
	own := w.ownTreeSources()
	for _, tree := range w.treeIndexes() {
		i := slices.IndexFunc(own, func(s Source) bool { return w.indexDir(s) == tree.dir })
		switch {
		case i >= 0:
			err = errors.Join(err, w.Index(own[i]).Purge())
		case keep(tree):
			err = errors.Join(err, tree.purge())
		default:
			err = errors.Join(err, osfile.RemoveAll(tree.dir))
		}
	}
	return err
}

func (w *Workspace) ownTreeSources() []Source {
	sources, _ := w.Searched(memex.Both) // no access refuses both
	return slices.DeleteFunc(sources, func(s Source) bool { return !s.InWorkTree() })
}

func (t treeIndex) memories() memex.Dir { return memex.Dir{Path: t.folder, Location: memex.InRepo} }

// purge keeps no index open, since the folder may be an included one, which a request opens as such.
func (t treeIndex) purge() error {
	ix := index.New(t.memories(), t.dir, index.Options{})
	return errors.Join(ix.Purge(), ix.Close())
}

func (t treeIndex) inUse() bool { return exists(t.folder) }

// freeIndexes deletes the indexes and caches of work trees that are gone, in every project.
func (w *Workspace) freeIndexes() (err error) {
	for _, space := range w.spaces() {
		own := space.indexDir(space.Source(memex.InRepo))
		err = errors.Join(err, space.eachProject(func(there *Workspace) (err error) {
			for _, tree := range there.treeIndexes() {
				if tree.dir != own && !tree.inUse() {
					err = errors.Join(err, osfile.RemoveAll(there.CachePath(filepath.Base(tree.dir))), osfile.RemoveAll(tree.dir))
				}
			}
			return err
		}))
	}
	return err
}

// PurgeCaches erases what this project's caches and kept briefs, in every namespace, still
// have of memories that went without a forget here, as by a teammate's commit.
func (w *Workspace) PurgeCaches() (err error) {
	if w.Access.ReadOnly {
		return nil
	}
	for _, space := range w.spaces() {
		space.settleWaiting()
		err = errors.Join(err,
			space.Index(space.Source(memex.InPersonal)).Purge(), space.purgeProject(treeIndex.inUse),
			space.eraseVectors(memex.Personal), space.eraseVectors(memex.Project),
			space.dropOutdatedTables(), space.dropOutdatedBriefs())
		space.Close()
	}
	return errors.Join(err, w.freeIndexes())
}

// dropOutdatedTables renews the one that the next hook will read, and deletes the others.
func (w *Workspace) dropOutdatedTables() (err error) {
	for _, path := range w.tables() {
		if path != w.tablePath() {
			err = errors.Join(err, osfile.RemoveAll(path))
		} else if exists(path) {
			_, tableErr := w.Table()
			err = errors.Join(err, tableErr)
		}
	}
	return err
}

func (w *Workspace) dropOutdatedBriefs() error {
	outdated := slices.DeleteFunc(journal.All(w.Paths.Sessions()), func(j journal.Journal) bool {
		brief, _ := j.Brief()
		return w.Holds(brief)
	})
	if len(outdated) == 0 {
		return nil
	}
	return w.Update(w.request, memex.Project, func(tx *Tx) error {
		for _, j := range outdated {
			j.RemoveBrief(tx)
		}
		return nil
	})
}

// Holds reports whether every memory in a brief is still live, and says the same.
func (w *Workspace) Holds(brief journal.Brief) bool {
	for id, hash := range brief.Shown {
		snapshot, err := w.Snapshot(memex.Both)
		if err != nil {
			return false
		}
		if e, ok := snapshot.Entry(id); !ok || !e.Live(w.Now()) || e.ContentHash != hash {
			return false
		}
	}
	return true
}
