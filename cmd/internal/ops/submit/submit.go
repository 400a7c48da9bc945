package submit

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// SubmitRequest names drafts to commit, or repo memories whose changes to commit.
type SubmitRequest struct {
	IDs     []string `arg:"[ID...]" required:""`
	All     bool     `only:"cli" help:"every draft that waits; captured ones go only by id"`
	Branch  string   `help:"commit on the new branch <NAME>, made from HEAD" agent:"A new branch; default the current one"`
	Base    string   `help:"the <BRANCH> that the pull request will target" agent:"The pull request's target"`
	Message string   `only:"cli" help:"use <TEXT> as the commit message" flag:"message m"`
	DryRun  bool     `only:"cli" help:"show what would be committed"`
}

var SubmitOp = ops.Op[SubmitRequest, Submitted]{
	Run: Submit, Effect: ops.Writes, Commits: true,
	Command: "submit", Usage: "ID... | --all", Tool: "memory_submit", Set: ops.Review, Route: "POST /api/submit",
	Summary:  "Commit drafts to the repository for review",
	About:    "Commits only memories, on the current branch, and never pushes. The id of a repo memory commits its changes.",
	Examples: []string{"open-memex submit 6YF1KS", "open-memex submit --all --branch memory/billing"},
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
}

// Submit commits memories on the current branch, all of them or none. Drafts
// leave the outbox last, so after a crash the same request finishes the work.
func Submit(ctx context.Context, ws *store.Workspace, req SubmitRequest) (result Submitted, err error) {
	c, err := openToWrite(ws)
	if err != nil {
		return Submitted{}, err
	}
	if err := req.validate(); err != nil {
		return Submitted{}, err
	}
	err = ws.Update(ctx, func(tx *store.Tx) error {
		s, err := gather(ctx, tx, c, req)
		if err != nil {
			return err
		}
		result, err = s.submit(ctx, req)
		return err
	})
	return result, err
}

func (req SubmitRequest) validate() error {
	if len(req.IDs) == 0 && !req.All {
		return memex.Errorf(memex.CodeUsage, "name the memories to submit, or pass --all").WithHint("`open-memex sync-status` lists the drafts")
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

func (s *submission) submit(ctx context.Context, req SubmitRequest) (Submitted, error) {
	head, err := s.Head(ctx)
	if err != nil {
		return Submitted{}, err
	}
	result := Submitted{IDs: []memex.ID{}, Branch: head.Branch, Next: []string{}, Superseded: store.List(s.superseded), DryRun: req.DryRun}
	if len(s.items) == 0 {
		return result, nil
	}
	if err := s.CanCommit(ctx, req.Branch); err != nil {
		return Submitted{}, err
	}
	for _, it := range s.items {
		result.IDs = append(result.IDs, it.ID)
	}
	result.Branch, result.Redacted = cmp.Or(req.Branch, head.Branch), s.redacted
	result.Title, result.Body = title(s.items), body(s.items)
	route, err := s.route(ctx, head, result.Branch, req.Base)
	if err != nil {
		return Submitted{}, err
	}
	if !req.DryRun {
		ch := s.change()
		ch.message, ch.branch = cmp.Or(req.Message, commitMessage(s.items)), req.Branch
		if result.Commit, err = s.commit(ctx, s.tx, ch); err != nil {
			return Submitted{}, err
		}
		if result.Commit == "" {
			result.Branch, route.branch = head.Branch, head.Branch // none was made
		}
		if err := s.clearOutbox(ctx); err != nil {
			return Submitted{}, fmt.Errorf("the commit is made, but the outbox is not cleared yet: %w", err)
		}
	}
	route.warn(s.tx.Workspace)
	result.Next = route.commands(result.Title, result.Body)
	return result, nil
}

// clearOutbox swaps the drafts for private copies, which outlive a deleted branch.
func (s *submission) clearOutbox(ctx context.Context) error {
	var copies []memex.Memory
	for _, it := range s.items {
		if it.edit != gitsync.EditDeleted {
			copies = append(copies, it.Memory)
		}
	}
	if _, err := s.tx.Submitted().WriteAll(copies); err != nil {
		return err
	}
	var err error
	for _, it := range s.items {
		if it.draft != nil {
			err = errors.Join(err, s.tx.Remove(*it.draft))
		}
		if it.edit == gitsync.EditDeleted {
			err = errors.Join(err, s.tx.Submitted().Remove(it.ID))
		}
	}
	s.dropArrivedCopies(context.WithoutCancel(ctx), s.tx)
	return err
}
