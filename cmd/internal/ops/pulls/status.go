// Package pulls records what pull requests mean for the memories in them.
package pulls

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// PRStatusRequest asks what pull requests mean for the memories in them.
type PRStatusRequest struct {
	Apply  bool `help:"write the new review states" agent:"Write the new review states"`
	Commit bool `only:"cli" help:"with --apply, commit them"`
	Number *int `only:"cli" help:"use pull request <N>" flag:"pr" default:"the branch's"`
}

var PRStatusOp = ops.Op[PRStatusRequest, PRStatus]{
	Run: CheckPullRequests, Effect: ops.MayWrite, Commits: true, Remote: true,
	Command: "pr-status", Tool: "memory_pr_status", Set: ops.Review,
	Summary:  "Record approvals and merges from GitHub, GitLab or Gitea",
	About:    "Uses the current branch's pull request; on the default branch, the merged one behind each unpublished memory. It never pushes.",
	Examples: []string{"open-memex pr-status", "open-memex pr-status --apply --commit"},
	ForAgent: "Read approvals and merges of memories from the forge.",
}

// PRStatus is the outcome of CheckPullRequests.
type PRStatus struct {
	PullRequests []review.PullRequest `json:"pull_requests"`
	Applied      bool                 `json:"applied"`
	Memories     []review.Transition  `json:"memories"`
	// Changed are the memories that were written, or would be.
	Changed []memex.ID   `json:"changed"`
	Commit  gitsync.Hash `json:"commit,omitempty"`
	// Note says why Memories is empty, if it is.
	Note string `json:"note,omitempty"`
	Tip  string `json:"-"`
}

// evidence is what one pull request shows about one memory.
type evidence struct {
	id memex.ID
	pr *review.PullRequest
	// at is the source that holds the memory.
	at     memex.Location
	textAt map[string]string
}

// inquiry asks the forge about the memories of a checkout.
type inquiry struct {
	store.Checkout
	ws      *store.Workspace
	hub     forge.Forge
	answers *answers
	// files caches the memory directory at each commit; it is nil for one that this clone lacks.
	files     map[gitsync.Hash]map[string]gitsync.Hash
	blobs     map[gitsync.Hash][]byte
	head      gitsync.Head
	onDefault bool

	pulls []review.PullRequest
	found []evidence
}

// CheckPullRequests reads the forge, and never writes to it or pushes. A failure
// to reach it is an error, so that it is never taken for "no pull request".
func CheckPullRequests(ctx context.Context, ws *store.Workspace, req PRStatusRequest) (PRStatus, error) {
	c, err := ws.Checkout()
	if err := cmp.Or(err, req.validate(ws)); err != nil {
		return PRStatus{}, err
	}
	q := &inquiry{Checkout: c, ws: ws, pulls: []review.PullRequest{}}
	q.files, q.blobs = map[gitsync.Hash]map[string]gitsync.Hash{}, map[gitsync.Hash][]byte{}
	if q.head, err = c.Head(ctx); err != nil {
		return PRStatus{}, err
	}
	if q.hub, err = forge.Connect(ctx, ws); err != nil {
		return PRStatus{}, err
	}
	q.onDefault = q.onDefaultBranch(ctx)
	q.answers = rememberedAnswers(ws, q.hub.Identity())
	defer q.answers.save()
	// The network is asked before the lock is taken, and the files are read again under it.
	if err := q.gather(ctx, req.Number); err != nil {
		return PRStatus{}, err
	}
	status, write := q.decide()
	if req.Apply {
		if err := q.endTurnedDown(ctx); err != nil {
			return PRStatus{}, err
		}
	}
	status.Applied = req.Apply
	if !req.Apply || len(write) == 0 {
		return status, nil
	}
	status.Commit, err = c.Save(ctx, req.Commit, func(tx *store.Tx) (store.Commit, error) {
		status, write = q.decide()
		status.Applied = true
		for _, m := range write {
			if _, err := tx.PutAny(memex.InRepo, m); err != nil {
				return store.Commit{}, err
			}
		}
		return store.Commit{Message: status.commitMessage()}, nil
	})
	if err == nil {
		c.DropArrivedCopies(ctx)
	}
	return status, err
}

func (req PRStatusRequest) validate(ws *store.Workspace) error {
	switch {
	case req.Commit && !req.Apply:
		return memex.Errorf(memex.CodeUsage, "there is nothing to commit without --apply").
			WithHint("open-memex pr-status --apply --commit")
	case req.Number != nil && *req.Number < 1:
		return memex.Errorf(memex.CodeInvalid, "%d is not the number of a pull request", *req.Number).
			WithHint("the forge's list of pull requests shows the numbers")
	case req.Apply:
		return ws.Access.Writable()
	}
	return nil
}

func (q *inquiry) decide() (PRStatus, []memex.Memory) {
	status := PRStatus{PullRequests: q.pulls, Memories: []review.Transition{}}
	var write []memex.Memory
	for _, e := range q.found {
		f, err := q.ws.Source(e.at).Read(e.id)
		switch {
		case err != nil:
			q.ws.Report(memex.ProblemOf(q.Memories().PathOf(e.id), err))
		case e.pr == nil:
			status.Memories = append(status.Memories, review.Transition{ID: f.ID, From: f.State(), To: f.State(), Reason: "no merged pull request is behind its text"})
		case source.Of(e.at).Elsewhere:
			status.Memories = append(status.Memories, whileWaiting(f, e))
		default:
			m, transition := e.pr.Decide(f.Memory, e.textAt)
			status.Memories = append(status.Memories, transition)
			if m.Revision() != f.Revision() {
				write = append(write, m)
			}
		}
	}
	status.Changed = rules.IDs(write)
	if len(write) > 0 && q.ws.Settings.Trust != settings.TrustDefaultBranch {
		status.Tip = "after `open-memex init --team`, merging is publishing, and this step is not needed"
	}
	switch {
	case len(status.Memories) > 0:
	case len(q.pulls) > 0:
		status.Note = "the pull request changes no memory of this checkout"
	case q.onDefault:
		status.Note = "no memory here waits to be published"
	default:
		status.Note = "the branch " + q.head.Branch + " has no pull request"
	}
	return status, write
}

func (s PRStatus) commitMessage() string {
	const mostListed = 25
	var lines []string
	for _, t := range s.Memories {
		if len(lines) < mostListed && slices.Contains(s.Changed, t.ID) {
			lines = append(lines, fmt.Sprintf("- %s is %s: %s", t.ID, t.To, t.Reason))
		}
	}
	return fmt.Sprintf("Record the review of %s\n\n%s", textutil.Plural(len(s.Changed), "memory", "memories"), strings.Join(lines, "\n"))
}
