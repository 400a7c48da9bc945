package submit

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Status says where the project's memories stand on their way to the team.
type Status struct {
	Branch string `json:"branch"`
	// Outbox holds the drafts that can be submitted, captured ones too, newest first.
	Outbox []store.View `json:"outbox"`
	// Waiting counts those of them that `submit --all` takes.
	Waiting     int           `json:"waiting"`
	Repo        []Shared      `json:"repo"`
	Uncommitted []Uncommitted `json:"uncommitted"`
	// Elsewhere were submitted, but are neither in this checkout nor on the default branch.
	Elsewhere []store.View `json:"elsewhere"`
}

// Shared is a repo memory, in as much as the index knows of it.
type Shared struct {
	ID          memex.ID          `json:"id"`
	Type        memex.Type        `json:"type"`
	Status      memex.Status      `json:"status"`
	ReviewState memex.ReviewState `json:"review_state"`
	Path        string            `json:"path"`
}

// Uncommitted is a memory's file that differs from HEAD.
type Uncommitted struct {
	ID     memex.ID     `json:"id"`
	Path   string       `json:"path"`
	Change gitsync.Edit `json:"change"`
	// Content is empty if the file is gone or cannot be read.
	Content string `json:"content,omitempty"`
}

// Conflicted reports whether the file waits for Resolve rather than for Submit.
func (u Uncommitted) Conflicted() bool { return u.Change == gitsync.EditConflicted }

// Tally counts the repo's memories in each state that has any, in the ladder's order.
func (s Status) Tally() []string {
	counts := map[memex.ReviewState]int{}
	for _, m := range s.Repo {
		counts[m.ReviewState]++
	}
	var tally []string
	for _, state := range memex.ReviewStates() {
		if n := counts[state]; n > 0 {
			tally = append(tally, store.Plural(n, string(state), string(state)))
		}
	}
	return tally
}

var StatusOp = ops.Op[ops.None, Status]{
	Run: SyncStatus, Command: "sync-status", Tool: "memory_status", Set: ops.Review,
	Summary:  "Show the drafts and changes that have not reached the team",
	ForAgent: "Show the drafts and changes that the team has not got yet. Then ask the user which to submit.",
}

// SyncStatus changes no memory and uses no network.
func SyncStatus(ctx context.Context, ws *store.Workspace, _ ops.None) (Status, error) {
	c, err := open(ws)
	if err != nil {
		return Status{}, err
	}
	head, err := c.Head(ctx)
	if err != nil {
		return Status{}, err
	}
	status := Status{Branch: head.Branch, Repo: []Shared{}}
	if status.Uncommitted, err = c.uncommitted(ctx); err != nil {
		return Status{}, err
	}
	if status.Elsewhere, err = c.elsewhere(ctx, ws, status.Uncommitted); err != nil {
		return Status{}, err
	}
	snapshot, err := ws.Snapshot(memex.Project)
	if err != nil {
		return Status{}, err
	}
	var drafts []index.Entry
	for e := range snapshot.Entries() {
		if e.Location == memex.InRepo {
			status.Repo = append(status.Repo, Shared{e.ID, e.Type, e.Status, ws.State(e), filepath.Join(c.place.Path, e.Name)})
		} else if Submittable(e, ws.Now()) {
			drafts = append(drafts, e)
		}
		if store.Waiting(e, ws.Now()) {
			status.Waiting++
		}
	}
	slices.SortFunc(status.Repo, func(a, b Shared) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(drafts, store.NewestFirst)
	status.Outbox = ws.Views(drafts)
	return status, nil
}

func (c checkout) uncommitted(ctx context.Context) ([]Uncommitted, error) {
	edits, err := c.Uncommitted(ctx, c.dir)
	files := []Uncommitted{}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		if id, ok := idOf(name); ok {
			f, _ := c.place.ReadFile(name) // the index reports what cannot be read
			files = append(files, Uncommitted{ID: id, Path: filepath.Join(c.place.Path, name), Change: edits[name], Content: f.Content})
		}
	}
	return files, err
}
