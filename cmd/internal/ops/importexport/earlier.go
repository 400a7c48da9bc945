package importexport

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// earlier compares what earlier imports brought with what the pages say now.
type earlier struct {
	ws *store.Workspace
	// memories are the imported ones, and nil until they are needed.
	memories map[memex.ID]memex.File
	// unplaced are those of them that name no page, by their last word.
	unplaced map[string][]memex.File
	// removed are the ids that the repository's history has deleted.
	removed map[memex.ID]bool

	// read has the pages of this import, and searched is the folder in which it would have found any other.
	read     map[string]bool
	searched string
	// said has the ids of what the pages say, and arrivals the same by page.
	said     map[memex.ID]bool
	arrivals map[string][]arrival
	// bare has, by an arrival's id, the memories in which an earlier release brought its words.
	bare map[memex.ID][]memex.File
}

func newEarlier(ws *store.Workspace) *earlier {
	return &earlier{
		ws: ws, unplaced: map[string][]memex.File{}, read: map[string]bool{},
		said: map[memex.ID]bool{}, arrivals: map[string][]arrival{}, bare: map[memex.ID][]memex.File{},
	}
}

func (e *earlier) load() error {
	if e.memories != nil {
		return nil
	}
	snapshot, err := e.ws.Snapshot(e.ws.Access.Scope)
	if err != nil {
		return err
	}
	e.memories = map[memex.ID]memex.File{}
	for entry := range snapshot.Entries() {
		if entry.Source != memex.SourceImport || !rules.IsOurs(entry) {
			continue
		}
		f, err := e.ws.Read(entry)
		if err != nil {
			continue // gone since
		}
		e.memories[f.ID] = f
		if e.pageOf(f) == "" {
			e.unplaced[lastWord(f.Content)] = append(e.unplaced[lastWord(f.Content)], f)
		}
	}
	return nil
}

// pageOf returns the absolute path of the file that f came from, if that is known.
func (e *earlier) pageOf(f memex.File) string {
	if f.ImportedFrom == "" || source.Of(f.Location).Personal {
		return e.ws.Notes(f.Location.Scope()).Imports().Page(f.ID)
	}
	return filepath.Join(e.ws.Project.Root, filepath.FromSlash(f.ImportedFrom))
}

func (e *earlier) isFrom(id memex.ID, page string) bool {
	f, ok := e.memories[id]
	return ok && e.pageOf(f) == page
}

// meet takes note of a passage of a page.
func (e *earlier) meet(a arrival) error {
	if err := e.load(); err != nil || e.said[a.Memory.ID] {
		return err
	}
	// The page says it, in whichever scope it was imported.
	for _, scope := range []memex.Scope{memex.Project, memex.Personal} {
		e.said[derivedID(scope, a.masked, a.Memory.AppliesTo)] = true
	}
	if len(e.memories) == 0 {
		return nil
	}
	a.words = passageWords{body: wordSet(a.Quotes), all: wordSet(a.masked)}
	if a.Memory.Type == memex.TypeDecision {
		a.words.body = a.words.all // a record quotes more than its memory holds
	}
	e.arrivals[a.Path] = append(e.arrivals[a.Path], a)
	if _, here := e.memories[a.Memory.ID]; here || len(e.unplaced) == 0 {
		return nil
	}
	quotes, _, err := e.ws.Mask(a.Quotes)
	// One that was edited since has the id of its first text.
	olds := excerpts(e.unplaced, a.masked, quotes)
	if f, ok := e.memories[derivedID(a.at.Scope(), quotes, nil)]; ok && e.pageOf(f) == "" {
		olds = append(olds, f)
	}
	for _, f := range olds {
		if !e.said[f.ID] && f.Location.Scope() == a.at.Scope() {
			e.said[f.ID] = true
			e.bare[a.Memory.ID] = append(e.bare[a.Memory.ID], f)
		}
	}
	return err
}

// wasRetired reports whether a is here, but archived or replaced by another import.
func (e *earlier) wasRetired(a arrival) bool {
	f := e.memories[a.Memory.ID]
	_, replaced := e.memories[f.SupersededBy]
	return a.Quotes != "" && a.Memory.Standing() && (f.Status == memex.Archived || replaced)
}

// wasForgotten reports whether this user has forgotten a, or a teammate has in the repository.
func (e *earlier) wasForgotten(ctx context.Context, a arrival) bool {
	m := memex.Memory{ID: a.Memory.ID, ImportedFrom: a.Memory.ImportedFrom}
	if a.Quotes != "" {
		m.Content = a.masked
	}
	if e.ws.Notes(a.at.Scope()).Imports().Forgotten(m) {
		return true
	}
	if a.Quotes == "" || source.Of(a.at).Personal {
		return false
	}
	if e.removed == nil {
		e.removed = removedIDs(ctx, e.ws)
	}
	ids := []memex.ID{m.ID, derivedID(memex.Project, a.Quotes, nil)}
	return slices.ContainsFunc(ids, func(id memex.ID) bool { return e.removed[id] })
}

func removedIDs(ctx context.Context, ws *store.Workspace) map[memex.ID]bool {
	ids := map[memex.ID]bool{}
	if !ws.Project.InRepo {
		return ids
	}
	// Without a commit, or without git, the team has forgotten nothing that we could know of.
	removals, _ := gitsync.Open(ws.Project.Root).Removals(ctx, "HEAD", ws.Settings.MemoryDir)
	for _, removal := range removals {
		if id, ok := rules.IDOf(removal.OldPath); ok {
			ids[id] = true
		}
	}
	return ids
}
