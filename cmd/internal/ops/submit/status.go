package submit

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Status says where the project's memories stand on their way to the team.
type Status struct {
	Branch string `json:"branch"`
	// Outbox holds the drafts that can be submitted, captured ones too, newest first.
	Outbox []view.Memory `json:"outbox"`
	// Waiting counts those of them that `submit --all` takes.
	Waiting     int                 `json:"waiting"`
	Repo        []Shared            `json:"repo"`
	Uncommitted []store.Uncommitted `json:"uncommitted"`
	// Elsewhere were submitted, but are neither in this checkout nor on the default branch.
	Elsewhere []view.Memory `json:"elsewhere"`
}

// Shared is a repo memory, in as much as the index knows of it.
type Shared struct {
	ID          memex.ID          `json:"id"`
	Type        memex.Type        `json:"type"`
	Status      memex.Status      `json:"status"`
	ReviewState memex.ReviewState `json:"review_state"`
	Path        string            `json:"path"`
}

// Tally counts the repo's memories in each state that has any, in the ladder's order.
func (s Status) Tally() []string {
	counts := map[memex.ReviewState]int{}
	for _, m := range s.Repo {
		counts[m.ReviewState]++
	}
	var tally []string
	for _, state := range memex.ReviewStates() {
		if n := counts[state]; n > 0 {
			tally = append(tally, fmt.Sprintf("%d %s", n, state))
		}
	}
	return tally
}

var StatusOp = ops.Op[ops.None, Status]{
	Run: SyncStatus, Command: "sync-status", Tool: "memory_status", Set: ops.Review,
	Summary:  "Show the drafts and changes that have not reached the team",
	ForAgent: "Show the drafts and changes that the team has not got yet. Then ask the user which to submit.",
}

// SyncStatus writes nothing and uses no network.
func SyncStatus(ctx context.Context, ws *store.Workspace, _ ops.None) (Status, error) {
	c, err := ws.Checkout()
	if err != nil {
		return Status{}, err
	}
	head, err := c.Head(ctx)
	if err != nil {
		return Status{}, err
	}
	status := Status{Branch: head.Branch, Repo: []Shared{}}
	if status.Uncommitted, err = c.Changes(ctx); err != nil {
		return Status{}, err
	}
	if status.Elsewhere, err = elsewhere(ctx, ws, c, status.Uncommitted); err != nil {
		return Status{}, err
	}
	snapshot, err := ws.Snapshot(memex.Project)
	if err != nil {
		return Status{}, err
	}
	ws.Report(ws.StrayDrafts()...)
	dir := c.Memories().Path
	var drafts []index.Entry
	for e := range snapshot.Entries() {
		if source.Of(e.Location).Tracked {
			status.Repo = append(status.Repo, Shared{e.ID, e.Type, e.Status, view.State(ws, e), filepath.Join(dir, e.Name)})
		} else if rules.Submittable(e, ws.Now()) {
			drafts = append(drafts, e)
		}
		if rules.Waiting(e, ws.Now()) {
			status.Waiting++
		}
	}
	slices.SortFunc(status.Repo, func(a, b Shared) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(drafts, rules.NewestFirst)
	status.Outbox = view.All(ws, drafts)
	return status, nil
}

// elsewhere returns the submitted memories that would be lost with their branch.
func elsewhere(ctx context.Context, ws *store.Workspace, c store.Checkout, changes []store.Uncommitted) ([]view.Memory, error) {
	waiting, _, err := c.Copies(ctx)
	copies, views := ws.Source(source.Waiting), []view.Memory{}
	for _, id := range waiting {
		if c.Memories().Has(id) || slices.ContainsFunc(changes, func(u store.Uncommitted) bool { return u.ID == id }) {
			continue
		}
		if f, err := copies.Read(id); err != nil {
			ws.Report(memex.ProblemOf(copies.PathOf(id), err))
		} else {
			views = append(views, view.Of(ws, f))
		}
	}
	return views, err
}
