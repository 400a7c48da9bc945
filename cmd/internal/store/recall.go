package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

const recallPrefix = "recall-"

// LastTable is Table as the last call left it, unless a memory has since been
// saved or removed. It misses a file that was changed in place, and sweeps no folder.
func (w *Workspace) LastTable() (recall.Table, error) {
	table := w.savedTable()
	stamp, _ := os.ReadFile(w.tablePath() + ".stamp")
	if folders, settled := w.folderTimes(); settled && string(stamp) == fmt.Sprint(table.Fingerprint(), folders) {
		return table, nil
	}
	return w.Table()
}

// Table leads from words and paths to the live memories that the request may see.
// It is valid until w is closed. It is a cache, so failing to save it only costs time.
func (w *Workspace) Table() (recall.Table, error) {
	folders, settled := w.folderTimes()
	snapshot, err := w.Snapshot(memex.Both)
	if err != nil {
		return recall.Table{}, err
	}
	now := w.Now()
	entries := func(yield func(index.Entry) bool) {
		for e := range snapshot.Entries() {
			if e.Live(now) && !e.IsDigest() && !yield(w.Followed(e)) {
				return
			}
		}
	}
	table := w.savedTable()
	if !table.Holds(entries) {
		data := recall.Build(table, recall.Source{Entries: entries, Read: w.readFollowed, Files: w.trackedFiles})
		_ = durable.Write(w.tablePath(), data, durable.Private)
		table, _ = recall.Open(data)
	}
	if settled {
		_ = os.WriteFile(w.tablePath()+".stamp", fmt.Append(nil, table.Fingerprint(), folders), 0o600)
	}
	return table, nil
}

func (w *Workspace) tablePath() string { return w.treeCache(recallPrefix + string(w.Access.Scope)) }

func (w *Workspace) savedTable() recall.Table {
	data, release, err := osfile.Map(w.tablePath())
	if err != nil {
		return recall.Table{}
	}
	w.mapped = append(w.mapped, release)
	table, _ := recall.Open(data)
	return table
}

// folderTimes says when each source last gained or lost a file. A time is not
// settled while another change could still get the same one.
func (w *Workspace) folderTimes() (times []int64, settled bool) {
	const tick = 25 * time.Millisecond
	sources, err := w.Searched(memex.Both)
	settled = err == nil
	for _, s := range sources {
		if info, err := os.Stat(s.Path); err == nil {
			times = append(times, info.ModTime().UnixNano())
			settled = settled && time.Since(info.ModTime()).Abs() > tick
		}
	}
	return times, settled
}

// readFollowed gives the file the paths of its entry, which are today's.
func (w *Workspace) readFollowed(e index.Entry) (memex.File, error) {
	f, err := w.Read(e)
	f.AppliesTo, f.Guard = e.AppliesTo, e.Guard
	for i, path := range e.AnchorPaths[:min(len(e.AnchorPaths), len(f.Anchors))] {
		f.Anchors[i].Path = path
	}
	return f, err
}

func (w *Workspace) trackedFiles() []string {
	if !w.Project.InRepo {
		return nil
	}
	files, _ := gitsync.Open(w.Project.Root).Tracked(w.request) // every scope then counts as narrow
	return slices.DeleteFunc(files, w.IsMemoryFile)
}

// tables returns the paths of the project's tables, in all its work trees.
func (w *Workspace) tables() (paths []string) {
	parent := w.Paths.Of(cacheArea, memex.Project)
	trees, _ := os.ReadDir(parent) // none yet
	for _, tree := range slices.DeleteFunc(trees, func(e os.DirEntry) bool { return !e.IsDir() }) {
		for _, scope := range []memex.Scope{memex.Both, memex.Project, memex.Personal} {
			paths = append(paths, filepath.Join(parent, tree.Name(), recallPrefix+string(scope)))
		}
	}
	return paths
}
