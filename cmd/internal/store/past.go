package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/cmd/internal/store/survey"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// past is what a request knows of the code as it was.
type past struct {
	// originals has nil for an anchor whose code git does not have.
	originals map[memex.Anchor]*anchor.Original
	// blobs has, by an anchor's hash, a version of its file that was dug out of the history, or "".
	blobs  map[string]gitsync.Hash
	losses survey.Losses
}

func (w *Workspace) recalled() *past {
	if w.past == nil {
		w.past = &past{originals: map[memex.Anchor]*anchor.Original{}, losses: w.site().Remembered()}
	}
	return w.past
}

func (w *Workspace) site() survey.Site {
	return survey.Site{Root: w.Project.Root, MemoryDir: w.Settings.MemoryDir, Cache: w.treeCache("")}
}

// Located is what became of an anchor's code.
type Located struct {
	anchor.Finding
	// Original is set for stale code, if git has it.
	Original *anchor.Original
}

// Locate looks for a's code. Git is asked only if that has changed.
func (w *Workspace) Locate(a memex.Anchor) Located {
	found := w.Code().Check(a)
	if found.Stale == "" {
		return Located{Finding: found}
	}
	w.Recall([]memex.Anchor{a})
	if original := w.past.originals[a]; original != nil {
		return Located{w.Code().Compare(a, *original), original}
	}
	return Located{Finding: found}
}

// Renew anchors to a's code as it is now. It returns a itself if that still says all.
func (w *Workspace) Renew(a memex.Anchor) (memex.Anchor, error) {
	renewed, err := w.Code().RenewAt(a, w.Locate(a).Finding)
	if err == nil && renewed != a {
		renewed.Commit = w.AnchorCommit()
	}
	return renewed, err
}

// Recall prepares Locate for many anchors at once. The code is in the anchor's
// commit, unless it was not committed yet; a survey then finds a later one.
func (w *Workspace) Recall(anchors []memex.Anchor) {
	p := w.recalled()
	anchors = slices.DeleteFunc(slices.Clone(anchors), func(a memex.Anchor) bool {
		_, known := p.originals[a]
		return known || !w.Project.InRepo || w.Code().Check(a).Stale == ""
	})
	if len(anchors) == 0 {
		return
	}
	if p.blobs == nil {
		p.blobs = memo.Load[map[string]gitsync.Hash](w.treeCache("originals"))
	}
	anchors = w.tryVersions(anchors, func(a memex.Anchor) string {
		return cmp.Or(string(p.blobs[a.Hash]), gitsync.FileAt(gitsync.Hash(a.Commit), anchor.CleanPath(a.Path)))
	})
	if len(anchors) > 0 {
		head := gitsync.Hash(w.AnchorCommit())
		w.tryVersions(anchors, func(a memex.Anchor) string { return gitsync.FileAt(head, anchor.CleanPath(a.Path)) })
	}
}

// tryVersions looks for each anchor's code in the version that name gives, and returns the anchors that are left.
func (w *Workspace) tryVersions(anchors []memex.Anchor, name func(memex.Anchor) string) (left []memex.Anchor) {
	names := make([]string, len(anchors))
	for i, a := range anchors {
		names[i] = name(a)
	}
	versions, _ := gitsync.Open(w.Project.Root).Contents(w.request, names) // without history, a hash must do
	for i, a := range anchors {
		w.past.originals[a] = nil
		if original, ok := anchor.FindOriginal(a, versions[i]); ok {
			w.past.originals[a] = &original
		} else {
			left = append(left, a)
		}
	}
	return left
}

// Dig is Recall that also searches the history since a time, and remembers what
// it finds. It gives up none of the lookups that a read must cut short.
func (w *Workspace) Dig(ctx context.Context, written map[memex.Anchor]time.Time) error {
	w.pathSearch().Retry(ctx)
	w.moves.until = time.Now().Add(time.Hour)
	w.Recall(slices.Collect(maps.Keys(written)))
	p, since, blobs := w.past, w.Now(), map[string]gitsync.Hash{}
	var lost []memex.Anchor
	var paths []string
	for a, at := range written {
		original, stale := p.originals[a]
		if blob, dug := p.blobs[a.Hash]; dug {
			blobs[a.Hash] = blob
		} else if stale && original == nil && a.Hash != "" {
			lost = append(lost, a)
			paths = append(paths, anchor.CleanPath(a.Path))
			since = slices.MinFunc([]time.Time{since, at}, time.Time.Compare)
		}
	}
	head := gitsync.Hash(w.AnchorCommit())
	if len(lost) == 0 || head == "" {
		return nil
	}
	revisions, err := gitsync.Open(w.Project.Root).Revisions(ctx, head, since, paths...)
	if err != nil {
		return err
	}
	candidates := map[memex.Anchor][]gitsync.Hash{}
	for _, a := range lost {
		candidates[a] = versionsSince(revisions, anchor.CleanPath(a.Path), written[a])
	}
	for len(lost) > 0 {
		lost = w.tryVersions(lost, func(a memex.Anchor) string {
			blobs[a.Hash], candidates[a] = candidates[a][0], candidates[a][1:]
			return string(blobs[a.Hash])
		})
		lost = slices.DeleteFunc(lost, func(a memex.Anchor) bool { return len(candidates[a]) == 0 })
	}
	memo.Save(w.treeCache("originals"), blobs)
	return ctx.Err()
}

// versionsSince returns the first few versions of a file from a time on, the last few, and then "".
func versionsSince(revisions []gitsync.Version, path string, since time.Time) (blobs []gitsync.Hash) {
	const few = 8
	for _, v := range slices.Backward(revisions) {
		if v.Path == path && v.Blob != "" && !v.At.Before(since) {
			blobs = append(blobs, v.Blob)
		}
	}
	if len(blobs) > 2*few {
		blobs = slices.Delete(blobs, few, len(blobs)-few)
	}
	return append(blobs, "")
}

// Survey finds the terms that the repository has lost, for Lost to tell from then on.
func (w *Workspace) Survey(ctx context.Context, subjects []survey.Subject) error {
	losses, err := survey.Run(ctx, w.site(), subjects)
	if err == nil {
		w.recalled().losses = losses
	}
	return err
}

// HasLosses reports whether the last survey found that a memory names something that has gone.
func (w *Workspace) HasLosses(id memex.ID) bool { return len(w.recalled().losses[id]) > 0 }

// Lost returns where one of a memory's terms was, if it has gone.
func (w *Workspace) Lost(id memex.ID, t doubt.Term) (survey.Loss, bool) {
	if !w.HasLosses(id) {
		return survey.Loss{}, false
	}
	return w.site().Lost(w.past.losses[id], t)
}
