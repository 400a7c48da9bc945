package pages

import (
	"context"
	"path"
	"path/filepath"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Change is one step from an earlier text to a later one. With neither Commit
// nor Replaces, it is an edit that is not committed yet.
type Change struct {
	At     time.Time    `json:"at,omitzero"`
	By     string       `json:"by,omitempty"`
	Commit gitsync.Hash `json:"commit,omitempty"`
	// Replaces is the memory that held the earlier text.
	Replaces memex.ID `json:"replaces,omitempty"`
	Diff     []Piece  `json:"diff"`
}

// Changes are how a text came to be, newest first.
type Changes struct {
	Changes []Change `json:"changes"`
}

var HistoryOp = ops.Op[memories.GetRequest, Changes]{Run: History, Route: "GET /api/memories/{id}/history"}

// History follows a memory's text back through git, and then through the
// memories that it superseded.
func History(ctx context.Context, ws *store.Workspace, req memories.GetRequest) (Changes, error) {
	f, err := ws.FindAnywhere(req.ID)
	if err != nil {
		return Changes{}, err
	}
	past := trail{changes: []Change{}, text: f.Content, cause: Change{At: f.ModTime}}
	for seen := map[memex.ID]bool{}; len(seen) < pageSize; {
		seen[f.ID] = true
		if err := past.followGit(ctx, ws, f); err != nil {
			return Changes{}, err
		}
		replaced := rules.ReplacedBy(f.Memory)
		if len(replaced) == 0 || seen[replaced[0]] {
			break
		}
		earlier, err := ws.Find(string(replaced[0]))
		if err != nil { // forgotten since, or not for this request to see
			break
		}
		past.cause = Change{At: f.CreatedAt, Replaces: earlier.ID}
		past.back(earlier.Content, Change{At: earlier.ModTime})
		f = earlier
	}
	return Changes{page(0, past.changes)}, nil
}

// trail walks back in time.
type trail struct {
	changes []Change
	// text is the oldest one so far, and cause the earliest event known to have left it.
	text  string
	cause Change
}

func (t *trail) back(text string, cause Change) {
	if text != t.text {
		t.cause.Diff = Diff(text, t.text)
		t.changes = append(t.changes, t.cause)
	}
	t.text, t.cause = text, cause
}

func (t *trail) followGit(ctx context.Context, ws *store.Workspace, f memex.File) error {
	repo, ok := repoOf(ws)
	if !ok || !source.Of(f.Location).Tracked {
		return nil
	}
	head, err := repo.Head(ctx)
	if err != nil {
		return err
	}
	versions, err := repo.History(ctx, head.Commit, path.Join(ws.Settings.MemoryDir, filepath.Base(f.Path)), pageSize)
	if err != nil {
		return err
	}
	hashes := make([]gitsync.Hash, len(versions))
	for i, v := range versions {
		hashes[i] = v.Blob
	}
	blobs, err := repo.Blobs(ctx, hashes...)
	if err != nil {
		return err
	}
	for i, v := range versions {
		m, _, err := memex.Decode(blobs[i], f.ID, memex.InRepo)
		if err != nil { // that commit deleted the file, or broke it
			continue
		}
		text := m.Content
		if text != t.text { // an edit may have been made to take a secret out
			if text, _, err = ws.Mask(text); err != nil {
				return err
			}
		}
		t.back(text, Change{At: v.At, By: v.Author, Commit: v.Commit})
	}
	return nil
}
