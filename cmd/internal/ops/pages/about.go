// Package pages gathers what a reviewer's pages show, from the other
// operations. It changes nothing, and reads only the files that it returns.
package pages

import (
	"context"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Session says where a request is, and what it may do.
type Session struct {
	Project string `json:"project"`
	// Branch is empty outside a repository and on a detached HEAD.
	Branch    string       `json:"branch"`
	Namespace string       `json:"namespace"`
	Scope     memex.Scope  `json:"scope"`
	ReadOnly  bool         `json:"read_only"`
	Types     []memex.Type `json:"types"`
	// Owner is set for the person who ran `ui`, and PullRequest if they can open one from here.
	Owner       bool `json:"owner"`
	PullRequest bool `json:"pull_request"`
	// MergePublishes is set where the default branch is trusted, and nobody approves in the file.
	MergePublishes bool `json:"merge_publishes"`
	ByMeaning      bool `json:"by_meaning"`
}

var AboutOp = ops.Op[ops.None, Session]{Run: About, Route: "GET /api/session"}

// About describes ws.
func About(ctx context.Context, ws *store.Workspace, _ ops.None) (Session, error) {
	session := Session{
		Project: filepath.Base(ws.Project.Root), Namespace: ws.Settings.Namespace,
		Scope: ws.Access.Scope, ReadOnly: ws.Access.ReadOnly, Types: memex.Types(),
		Owner: !ws.Access.Guest, PullRequest: submit.MayPush(ctx, ws), ByMeaning: ws.ByMeaning(),
		MergePublishes: ws.Settings.Trust == settings.TrustDefaultBranch,
	}
	repo, ok := repoOf(ws)
	if !ok {
		return session, nil
	}
	head, err := repo.Head(ctx)
	session.Branch = head.Branch
	return session, err
}

// repoOf returns the repository, if there is one and the request may see it.
// The pages work without.
func repoOf(ws *store.Workspace) (gitsync.Repo, bool) {
	checkout, err := ws.Checkout()
	return checkout.Repo, err == nil
}

// committed returns a regular file as HEAD has it, or nil if that cannot be had.
func committed(ctx context.Context, ws *store.Workspace, path string) []byte {
	repo, ok := repoOf(ws)
	if !ok || path == "" {
		return nil
	}
	head, err := repo.Head(ctx)
	if err != nil {
		return nil
	}
	data, _ := repo.ReadFile(ctx, head.Commit, path)
	return data
}
