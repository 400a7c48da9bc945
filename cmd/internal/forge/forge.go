// Package forge is what we ask of the server that holds a team's pull requests,
// with an adapter for each kind. GitHub's is gitsync.GitHub.
package forge

import (
	"context"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/review"
)

// Forge serves one operation and one goroutine. Only Propose writes.
type Forge interface {
	// DefaultBranch is the name of the team's default branch.
	DefaultBranch() string
	// Identity stays the same for as long as Merged keeps its answers about the commits of the default branch.
	Identity() string

	// PullRequest returns the pull request with that number.
	PullRequest(ctx context.Context, number int) (*PullRequest, error)
	// ForBranch returns a local branch's open pull request, else its latest, else nil.
	ForBranch(ctx context.Context, branch string) (*PullRequest, error)
	// Stamp changes whenever the head, state or reviews of a pull request do, and costs two
	// requests. It is for number or, if that is 0, a local branch, and empty if that has none.
	Stamp(ctx context.Context, branch string, number int) (string, error)
	// Merged returns the pull requests that may have brought a commit to the default
	// branch. If there are none and mayLag is set, there may be one in a few seconds.
	Merged(ctx context.Context, commit gitsync.Hash) (pulls []*PullRequest, mayLag bool, err error)
	// ReadFile returns a file at a commit of pr, or nil if there is none.
	ReadFile(ctx context.Context, pr *PullRequest, commit gitsync.Hash, path string) ([]byte, error)
	// ReviewComments returns the newest comments that people have made on lines since a time, newest first.
	ReviewComments(ctx context.Context, since time.Time, most int) ([]review.Comment, error)

	// Propose opens a pull request. If the branch has an open one, that gets the new title and body.
	Propose(ctx context.Context, p review.Proposal) (review.Link, error)
}

// PullRequest is a pull request with the files that it changed.
type PullRequest = gitsync.PullRequest

// ErrNoAccess is in the error of Connect where there is no remote or no token.
var ErrNoAccess = gitsync.ErrNoAccess

// Connect finds the forge of the team's remote, and asks it for the repository.
func Connect(ctx context.Context, ws *store.Workspace) (Forge, error) {
	host, err := Locate(ctx, ws)
	if err != nil {
		return nil, err
	}
	return host.Connect(ctx)
}

// Connect takes a host of no known kind for a GitHub Enterprise, for which gh may have a token.
func (h Host) Connect(ctx context.Context) (Forge, error) {
	switch h.Kind {
	case settings.GitLab:
		return connectGitLab(ctx, h)
	case settings.Gitea:
		return connectGitea(ctx, h)
	}
	opts := gitsync.GitHubOptions{Getenv: h.getenv, Client: newClient()}
	if h.named {
		opts.Server = h.Server
	}
	return h.repo.GitHubWith(ctx, opts)
}
