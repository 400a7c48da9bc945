package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/moves"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/glob"
	"github.com/open-memex/open-memex/memex/anchor"
)

// MoveHint says how to spare every clone the search for a moved path.
const MoveHint = "`open-memex stale revalidate --all-low` writes the new paths"

// pathSearch is a request's search for missing paths.
type pathSearch struct {
	*moves.Follower
	// until ends all lookups, and leaves a request with a deadline time to answer.
	until  time.Time
	warned bool
}

func (w *Workspace) pathSearch() *pathSearch {
	const patience = 10 * time.Second
	if w.moves == nil {
		wait := patience
		if deadline, ok := w.request.Deadline(); ok {
			wait = min(wait, time.Until(deadline)/2)
		}
		w.moves = &pathSearch{Follower: moves.Open(w.Project.Root, w.treeCache("moves")), until: time.Now().Add(wait)}
	}
	return w.moves
}

// follow runs a lookup, and says once in a request why it took time.
func (w *Workspace) follow(path string, lookup func(context.Context, *moves.Follower) error) {
	if !w.Project.InRepo {
		return
	}
	f := w.pathSearch()
	ctx, cancel := context.WithDeadline(w.request, f.until)
	defer cancel()
	switch err := lookup(ctx, f.Follower); {
	case f.warned:
	case err != nil:
		f.warned = true
		w.Warn("`open-memex stale list` takes the time to find out", "cannot tell whether %s was renamed: %v", path, err)
	case f.News[0] != "":
		f.warned = true
		w.Warn(MoveHint, "memories name %s, which is now %s", f.News[0], f.News[1])
	}
}

func (w *Workspace) trace(path, commit string) (trace anchor.Trace) {
	w.follow(path, func(ctx context.Context, f *moves.Follower) (err error) {
		trace, err = f.File(ctx, path, gitsync.Hash(commit))
		return err
	})
	return trace
}

// Followed returns e with the paths that its anchors, scope and guard have today.
func (w *Workspace) Followed(e index.Entry) index.Entry {
	if !w.Project.InRepo || !source.Of(e.Location).OfThisCode() {
		return e
	}
	e.AnchorPaths = mapChanged(e.AnchorPaths, w.followFile)
	e.AppliesTo = w.FollowGlobs(e.AppliesTo)
	e.Guard.With = w.FollowGlobs(e.Guard.With)
	return e
}

func (w *Workspace) followFile(path string) string {
	if clean := anchor.CleanPath(path); !w.pathSearch().Exists(clean) {
		if renamed := w.trace(clean, "").Renamed; renamed != "" {
			return renamed
		}
	}
	return path
}

// FollowGlobs returns globs as they must read now that files or folders have moved.
func (w *Workspace) FollowGlobs(globs []string) []string {
	return mapChanged(globs, func(typed string) string {
		pattern := strings.TrimPrefix(typed, "!")
		root, moved := glob.Root(pattern), ""
		if root == "" || glob.Check(pattern) != nil || w.pathSearch().Exists(root) {
			return typed
		}
		w.follow(root, func(ctx context.Context, f *moves.Follower) (err error) {
			moved, err = f.Root(ctx, root)
			return err
		})
		if moved == "" {
			return typed
		}
		return strings.TrimSuffix(typed, pattern) + glob.Rebase(pattern, moved)
	})
}

// mapChanged copies items only if f changes one: an entry's lists are shared.
func mapChanged(items []string, f func(string) string) []string {
	for i, item := range items {
		if mapped := f(item); mapped != item {
			items = slices.Clone(items)
			items[i] = mapped
		}
	}
	return items
}

// WithFormerPaths adds the paths by which memories still know files that have moved.
func (w *Workspace) WithFormerPaths(snapshot *index.Snapshot, files []string) []string {
	if len(files) == 0 {
		return nil
	}
	all := slices.Clone(files)
	for e := range snapshot.Entries() {
		now := w.Followed(e)
		for _, file := range files {
			if i := slices.Index(now.AnchorPaths, file); i >= 0 {
				all = append(all, e.AnchorPaths[i])
			}
			for i, pattern := range now.AppliesTo {
				if pattern != e.AppliesTo[i] && glob.Match(pattern, file) {
					all = append(all, glob.Root(e.AppliesTo[i])+strings.TrimPrefix(file, glob.Root(pattern)))
				}
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
