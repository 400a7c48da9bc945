package store

import (
	"context"
	"fmt"
	"path"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Remains names the places that still hold the text of a memory that was erased:
// other memories that say the same or were made from it, and branches.
func (w *Workspace) Remains(ctx context.Context, erased memex.File) (places []string) {
	if snapshot, err := w.Snapshot(w.Access.Scope); err == nil {
		for _, e := range snapshot.Equal(erased.Content) {
			if !source.Of(e.Location).Drafts {
				places = append(places, fmt.Sprintf("the memory %s (%s)", e.ID, source.Of(e.Location).Name))
			}
		}
	}
	places = append(places, w.draftsOf(erased)...)
	c, err := w.Checkout()
	if kind := source.Of(erased.Location); err != nil || !kind.Tracked && !kind.Elsewhere {
		return places
	}
	branches, _ := c.BranchesWith(ctx, path.Join(c.Dir, filepath.Base(erased.Path))) // the reply still speaks of git's history
	const mostNamed = 10
	for _, branch := range branches[:min(len(branches), mostNamed)] {
		places = append(places, "the branch "+branch)
	}
	if more := len(branches) - mostNamed; more > 0 {
		places = append(places, fmt.Sprint(more, " more branches"))
	}
	return places
}

// draftsOf looks in every project for a personal memory, which may have been proposed in any.
func (w *Workspace) draftsOf(erased memex.File) (places []string) {
	if !w.Access.Scope.Covers(memex.InOutbox) || w.Access.SharedOnly {
		return nil
	}
	keys := []gitsync.ProjectKey{w.Project.Key}
	if source.Of(erased.Location).Personal && !w.Access.Guest {
		keys = w.Paths.Projects(MemoryArea, WaitingArea)
	}
	for _, key := range keys {
		there := w.InProject(key)
		files, _, _ := there.Source(memex.InOutbox).ReadAll() // every search reports what cannot be read
		if key != w.Project.Key {
			submitted, _, _ := there.Source(source.Waiting).ReadAll()
			files = append(files, submitted...)
		}
		for _, f := range files {
			if f.DerivedFrom == erased.ID || memex.Fold(f.Content) == memex.Fold(erased.Content) {
				places = append(places, fmt.Sprintf("the memory %s (outbox of %s)", f.ID, rules.KeyName(string(key))))
			}
		}
	}
	return places
}
