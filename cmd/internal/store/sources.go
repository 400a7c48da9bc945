package store

import (
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/batch"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// Source is a folder of memories, for reading. During an Update, a memory that
// the Tx has written or removed reads that way; the list of names does not.
type Source struct {
	source.Kind
	Path string

	dir     memex.Dir
	planned *batch.Batch
}

// Source returns the source at a location, without regard to Access.
func (w *Workspace) Source(at memex.Location) Source {
	s := Source{Kind: source.Of(at)}
	switch {
	case s.Tracked:
		s.Path = filepath.Join(w.Project.Root, filepath.FromSlash(w.Settings.MemoryDir))
	case s.Elsewhere:
		s.Path = w.Paths.Of(WaitingArea, memex.Project)
	case s.Folder != "":
		s.Path = filepath.Join(w.Project.Root, filepath.FromSlash(s.Folder))
	case s.Foreign:
		s.Path = w.Paths.Of(followedArea, memex.Project)
	default:
		s.Path = w.Paths.Of(MemoryArea, at.Scope())
	}
	s.dir = memex.Dir{Path: s.Path, Location: at}
	if w.tx != nil {
		s.planned = &w.tx.batch
	}
	return s
}

// Sources returns the own sources of scope that the request may see.
func (w *Workspace) Sources(scope memex.Scope) ([]Source, error) {
	scope, err := w.Access.Narrow(scope)
	if err != nil {
		return nil, err
	}
	var sources []Source
	for _, at := range source.Own() {
		if s := w.Source(at); scope.Covers(at) && (!s.Tracked || w.repoIsReadable()) {
			sources = append(sources, s)
		}
	}
	return sources, nil
}

// Searched adds to Sources what was submitted on other branches, and then what is included and followed.
func (w *Workspace) Searched(scope memex.Scope) ([]Source, error) {
	sources, err := w.Sources(scope)
	if err != nil || !scope.Covers(source.Waiting) || !w.Access.Scope.Covers(source.Waiting) {
		return sources, err
	}
	sources = append(sources, w.Source(source.Waiting))
	for _, dir := range w.Settings.Include {
		if err := w.Project.refuseLinks(dir); err != nil {
			w.Report(memex.ProblemOf("", err))
		} else if w.Project.InRepo && dir != w.Settings.MemoryDir {
			sources = append(sources, w.Source(source.Included(dir)))
		}
	}
	return append(sources, w.Source(source.Followed)), nil
}

func (w *Workspace) repoIsReadable() bool {
	if w.Project.refusal != nil {
		w.Report(memex.ProblemOf("", w.Project.refusal))
		return false
	}
	if dir := w.Settings.MemoryDir; w.Project.InRepo && w.Project.tree.SparseHides(dir) {
		w.Warn("git sparse-checkout add "+dir, "this sparse checkout leaves out %s, so the team's memories are missing", dir)
	}
	return true
}

// Read returns the memory with that id; see memex.Dir.Read.
func (s Source) Read(id memex.ID) (memex.File, error) {
	path := s.PathOf(id)
	switch change, planned := s.planned.Planned(path); {
	case !planned:
		return s.dir.Read(id)
	case change.Remove:
		return memex.File{}, rules.NoSuchID(id)
	default:
		return s.Parse(filepath.Base(path), change.Data)
	}
}

// Parse reads data as the file of that name in s.
func (s Source) Parse(name string, data []byte) (memex.File, error) { return s.dir.Parse(name, data) }

// Has reports whether id has a file, readable or not.
func (s Source) Has(id memex.ID) bool { return exists(s.PathOf(id)) }

// PathOf returns the path of id's file, or where it would be written.
func (s Source) PathOf(id memex.ID) string { return s.dir.PathOf(id) }

// IDs lists the memories by the names of their files, sorted.
func (s Source) IDs() ([]memex.ID, error) {
	names, err := s.dir.Names()
	var ids []memex.ID
	for _, name := range names {
		if id, ok := rules.IDOf(name); ok {
			ids = append(ids, id)
		}
	}
	return slices.Compact(ids), err
}

// ReadAll returns every valid memory, and what is wrong with the other files.
func (s Source) ReadAll() ([]memex.File, []memex.Problem, error) { return s.dir.ReadAll() }
