// Package submit moves memories through review: from the personal store to the
// outbox, into the repository, and up to published.
package submit

import (
	"cmp"
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// Request names drafts to commit, or repo memories whose changes to commit.
type Request struct {
	IDs     []string `arg:"[ID...]" required:""`
	All     bool     `only:"cli" help:"every draft; captured ones go only by id"`
	Changes bool     `only:"cli web" help:"every uncommitted change to the repository's memories too"`
	PR      bool     `only:"cli web" help:"commit on a branch of its own, push it and open a pull request; your checkout stays as it is" flag:"pr" json:"pr"`
	Branch  string   `help:"commit on the new branch <NAME>, made from HEAD or, with --pr, from the default branch" agent:"A new branch; default the current one"`
	Base    string   `help:"the <BRANCH> that the pull request will target" agent:"The pull request's target"`
	Message string   `help:"use <TEXT> as the commit message" flag:"message m" agent:"The commit message, if the repository demands a form"`
	DryRun  bool     `only:"cli" help:"show what would be committed"`
	// On, if set, refuses a commit once another branch is checked out.
	On string `only:"web"`
	// Retires are what the drafts replace, as it was shown. One that has changed since refuses the submit.
	Retires []string `only:"web"`
}

var SubmitOp = ops.Op[Request, Submitted]{
	Run: Submit, Effect: ops.Writes, Commits: true,
	Command: "submit", Usage: "[--pr] ID... | --all", Tool: "memory_submit", Set: ops.Review, Route: "POST /api/submit",
	Summary: "Share drafts: commit them, or open a pull request",
	About: "Without --pr it commits only memories, on the current branch, and never pushes. With --pr, run again, it updates\n" +
		"the same pull request. The id of a repository memory commits its changes.",
	Examples: []string{"open-memex submit --pr", "open-memex submit 6YF1KS", "open-memex submit --all --branch memory/billing"},
	ForAgent: "Commit the drafts that the user chose. Never pushes. A branch, push or pull request needs their explicit yes.",
}

// Submitted is the outcome of Submit.
type Submitted struct {
	IDs []memex.ID `json:"ids"`
	// Commit is empty after a dry run, and if there was nothing left to commit.
	Commit gitsync.Hash `json:"commit"`
	Branch string       `json:"branch"`
	// Next are the shell commands that push and open the pull request. None has been run.
	Next []string `json:"next"`
	// Title and Body are offered for the pull request.
	Title string `json:"title"`
	Body  string `json:"body"`
	// Superseded are the repo memories that the commit retires.
	Superseded []memex.ID `json:"superseded"`
	Redacted   bool       `json:"redacted"`
	DryRun     bool       `json:"dry_run"`
	// Pushed is set once --pr has pushed the branch, and PullRequest once it has opened or updated that.
	Pushed      bool         `json:"pushed,omitempty"`
	PullRequest *review.Link `json:"pull_request,omitempty"`
}

// Submit commits memories on the current branch, all of them or none.
func Submit(ctx context.Context, ws *store.Workspace, req Request) (Submitted, error) {
	if req.PR {
		return submitAsPullRequest(ctx, ws, req)
	}
	turn, err := ws.TakeTurn(ctx)
	if err != nil {
		return Submitted{}, err
	}
	defer turn.End()
	if err := req.validate(); err != nil {
		return Submitted{}, err
	}
	s, err := newSubmission(ctx, ws, turn.Checkout, req)
	if err != nil {
		return Submitted{}, err
	}
	if req.On != "" && req.On != s.head.Branch {
		return Submitted{}, memex.Errorf(memex.CodeRevisionConflict, "%s is no longer checked out", req.On).
			WithHint("look again at where the commit goes")
	}
	route, err := findRoute(ctx, turn.Repo, s.head, cmp.Or(req.Branch, s.head.Branch), req.Base)
	if err != nil {
		return Submitted{}, err
	}
	result := Submitted{IDs: []memex.ID{}, Branch: s.head.Branch, Next: []string{}, DryRun: req.DryRun}
	if req.DryRun {
		err = s.gather()
	} else {
		result.Commit, err = turn.Commit(ctx, s.write)
	}
	result.Superseded = view.List(s.superseded)
	if err == nil {
		s.warnOfWhatStays()
	}
	if err != nil || len(s.items) == 0 {
		return result, err
	}
	if !req.DryRun {
		turn.DropArrivedCopies(context.WithoutCancel(ctx))
	}
	if !req.DryRun && result.Commit == "" {
		route.branch = s.head.Branch // none was made
	}
	ws.Report(route.cautions(req.Branch != "")...)
	result.IDs, result.Branch, result.Redacted = s.ids(), route.branch, s.redacted
	result.Title, result.Body = title(s.items), body(s.items)
	result.Next = route.commands(ctx, ws, result.Title, result.Body)
	return result, nil
}

func (req Request) validate() error {
	if len(req.IDs) == 0 && !req.All && !req.Changes && !req.PR {
		return memex.Errorf(memex.CodeUsage, "name the memories to submit, or pass --all").
			WithHint("`open-memex sync-status` lists the drafts")
	}
	for _, name := range []string{req.Branch, req.Base} {
		if name != "" {
			if err := gitsync.CheckBranchName(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// write gathers under the lock, and puts the result in the work tree.
func (s *submission) write(tx *store.Tx) (store.Commit, error) {
	if err := s.gather(); err != nil || len(s.items) == 0 {
		return store.Commit{}, err
	}
	commit := store.Commit{Message: cmp.Or(s.req.Message, commitMessage(s.items)), Branch: s.req.Branch, Submitted: s.ids()}
	commit.Verbatim = s.req.Message != ""
	for _, it := range slices.Concat(s.items, s.predecessors) {
		commit.Names = append(commit.Names, it.name)
		if !it.rewrite {
			continue
		}
		if _, err := tx.PutAny(memex.InRepo, it.Memory); err != nil {
			return store.Commit{}, err
		}
	}
	return commit, nil
}

func (s *submission) ids() (ids []memex.ID) {
	for _, it := range s.items {
		ids = append(ids, it.ID)
	}
	return ids
}
