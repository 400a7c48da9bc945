package sync

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/follow"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Request holds what Pull and Push can be told.
type Request struct {
	Timeout string `help:"give up on the remote after <TIME>" default:"30s"`
}

var PullOp = ops.Op[Request, Exchange]{
	Run: Pull, Effect: ops.Writes, Remote: true, Command: "pull",
	Summary: "Fast-forward this branch, and say which memories arrived, changed or went",
	About:   "It never merges or rebases. It also fetches the repositories that you follow.",
}

var PushOp = ops.Op[Request, Exchange]{
	Run: Push, Effect: ops.Writes, Remote: true, Command: "push",
	Summary: "Push this branch, and say which memories went with it",
	About:   "It pushes all of the branch's commits, where `git push` would, and never forces.",
}

// timeout takes a bare number for seconds.
func (req Request) timeout() (time.Duration, error) {
	text := strings.TrimSpace(req.Timeout)
	if text == "" {
		return DefaultTimeout, nil
	}
	for _, spelling := range []string{text, text + "s"} {
		if d, err := time.ParseDuration(spelling); err == nil && d > 0 {
			return d, nil
		}
	}
	return 0, memex.Errorf(memex.CodeInvalid, "%.40q is not a time-out", text).
		WithHint("give a length of time, such as 10s or 2m")
}

// Outcome says what became of a branch.
type Outcome string

// The outcomes.
const (
	UpToDate      Outcome = "up-to-date"
	Ahead         Outcome = "ahead"
	FastForwarded Outcome = "fast-forwarded"
	Pushed        Outcome = "pushed"
)

// Exchange is the result of Pull and Push. Its News is of the side that moved.
type Exchange struct {
	Branch string `json:"branch"`
	// Remote is the other branch, such as origin/main.
	Remote  string  `json:"remote"`
	Outcome Outcome `json:"outcome"`
	News
}

// Pull fetches, and fast-forwards the current branch. It never merges or rebases.
func Pull(ctx context.Context, ws *store.Workspace, req Request) (Exchange, error) {
	timeout, err := req.timeout()
	if err != nil {
		return Exchange{}, err
	}
	defer ws.Embed(ctx)
	follow.RefreshAll(ctx, ws)
	repo, head, err := currentBranch(ctx, ws)
	if err != nil {
		return Exchange{}, err
	}
	source, err := fetchSource(ctx, repo, head.Branch, timeout)
	if err != nil {
		return Exchange{}, err
	}
	result := Exchange{Branch: head.Branch, Remote: source.String(), News: noNews()}
	turn, err := ws.TakeTurn(ctx)
	if err != nil {
		return Exchange{}, err
	}
	defer turn.End()
	before, err := repo.Resolve(ctx, "HEAD")
	if err != nil {
		return Exchange{}, err
	}
	if result.Outcome, err = compare(ctx, repo, before, source); err != nil {
		return Exchange{}, err
	}
	defer turn.DropArrivedCopies(ctx)
	if result.Outcome != FastForwarded {
		return result, nil
	}
	if err := repo.FastForward(ctx, source.Commit); err != nil {
		return Exchange{}, err
	}
	ws.Refresh()
	result.News, err = newsBetween(ctx, repo, turn.Dir, before, source.Commit)
	return result, err
}

func fetchSource(ctx context.Context, repo gitsync.Repo, branch string, timeout time.Duration) (gitsync.Branch, error) {
	source, err := repo.PullSource(ctx, branch)
	if err == nil {
		err = repo.Fetch(ctx, source.Remote, timeout)
	}
	if err == nil {
		source.Commit, err = repo.Resolve(ctx, "refs/remotes/"+source.String())
	}
	if err == nil && source.Commit == "" { // an address, or a pull request's ref, is tracked by no branch here
		source.Commit, err = repo.FetchBranch(ctx, source, timeout)
	}
	if err == nil && source.Commit == "" {
		err = memex.Errorf(memex.CodeState, "%s has no branch %s to pull from", source.Remote, source.Name).
			WithHint("`open-memex push` creates it; `git branch --set-upstream-to` names another")
	}
	return source, err
}

// compare returns what a pull from source does to a branch at local.
func compare(ctx context.Context, repo gitsync.Repo, local gitsync.Hash, source gitsync.Branch) (Outcome, error) {
	switch local {
	case source.Commit:
		return UpToDate, nil
	case "":
		return FastForwarded, nil
	}
	switch fork, err := repo.MergeBase(ctx, local, source.Commit); {
	case err != nil:
		return "", err
	case fork == source.Commit:
		return Ahead, nil
	case fork == local:
		return FastForwarded, nil
	}
	return "", memex.Errorf(memex.CodeState, "this branch and %s have diverged, and pull only fast-forwards", source).
		WithHint("nothing was changed; run `git rebase %s` or `git merge %s`, then `open-memex resolve` if memories conflict", source, source)
}

// Push sends the current branch where `git push` would. It never forces.
func Push(ctx context.Context, ws *store.Workspace, req Request) (Exchange, error) {
	timeout, err := req.timeout()
	if err != nil {
		return Exchange{}, err
	}
	repo, head, err := currentBranch(ctx, ws)
	if err != nil {
		return Exchange{}, err
	}
	if head.Commit == "" {
		return Exchange{}, memex.Errorf(memex.CodeState, "the branch %s has no commits to push", head.Branch).
			WithHint("`open-memex submit` commits drafts")
	}
	target, err := repo.PushTarget(ctx, head.Branch)
	if err != nil {
		return Exchange{}, err
	}
	shared, err := sharedCommit(ctx, repo, head.Commit)
	if err != nil {
		return Exchange{}, err
	}
	before, err := repo.PushFrom(ctx, "refs/heads/"+head.Branch, target, timeout)
	if err != nil {
		return Exchange{}, err
	}
	result := Exchange{Branch: head.Branch, Remote: target.String(), Outcome: Pushed}
	if before == head.Commit {
		result.Outcome = UpToDate
	}
	result.News, err = newsBetween(ctx, repo, ws.Settings.MemoryDir, cmp.Or(before, shared), head.Commit)
	return result, err
}

// sharedCommit returns where head left the remote's default branch: what a new
// branch holds up to there is no news.
func sharedCommit(ctx context.Context, repo gitsync.Repo, head gitsync.Hash) (gitsync.Hash, error) {
	trunk, err := repo.DefaultBranch(ctx)
	if err != nil || trunk.Remote == "" {
		return "", err
	}
	return repo.MergeBase(ctx, head, trunk.Commit)
}

func currentBranch(ctx context.Context, ws *store.Workspace) (gitsync.Repo, gitsync.Head, error) {
	c, err := ws.WritableCheckout()
	if err != nil {
		return gitsync.Repo{}, gitsync.Head{}, err
	}
	head, err := c.Head(ctx)
	if err == nil && head.Branch == "" {
		err = memex.Errorf(memex.CodeState, "HEAD is detached, so there is no branch to exchange").
			WithHint("finish the rebase if one is under way, or `git switch BRANCH`")
	}
	return c.Repo, head, err
}
