package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/review"
)

type gitLabForge struct {
	gitLabClient
	project gitLabProject
	writers map[int]bool
	pulls   map[int]*PullRequest
}

type gitLabProject struct {
	ID            int
	DefaultBranch string `json:"default_branch"`
}

type gitLabUser struct {
	ID       int
	Username string
	Bot      bool
}

type mergeRequest struct {
	IID             int
	State, SHA      string
	Author          gitLabUser
	WebURL          string     `json:"web_url"`
	TargetBranch    string     `json:"target_branch"`
	SourceProjectID int        `json:"source_project_id"`
	UpdatedAt       time.Time  `json:"updated_at"`
	MergedAt        time.Time  `json:"merged_at"`
	MergeUser       gitLabUser `json:"merge_user"`
	MergeStatus     string     `json:"detailed_merge_status"`
	Notes           int        `json:"user_notes_count"`
	// Changes is like "3", or "1000+" where GitLab has cut the diff.
	Changes string `json:"changes_count"`
}

func connectGitLab(ctx context.Context, h Host) (Forge, error) {
	token, err := h.token("GITLAB_TOKEN")
	if err != nil {
		return nil, err
	}
	g := &gitLabForge{gitLabClient: gitLabClient{h, newClient(), token}, writers: map[int]bool{}, pulls: map[int]*PullRequest{}}
	return g, g.get(ctx, url.PathEscape(h.Project), &g.project)
}

func (g *gitLabForge) DefaultBranch() string { return g.project.DefaultBranch }

func (g *gitLabForge) Identity() string { return fmt.Sprint(g.host.Server, g.project) }

// in returns a path in the team's project.
func (g *gitLabForge) in(format string, args ...any) string {
	return strconv.Itoa(g.project.ID) + "/" + fmt.Sprintf(format, args...)
}

// sourceOf returns the id of the project from which a local branch is proposed, and its name there.
func (g *gitLabForge) sourceOf(ctx context.Context, branch string) (id int, name string, err error) {
	path, name, err := g.host.source(ctx, branch)
	source := g.project
	if err == nil && !strings.EqualFold(path, g.host.Project) {
		err = g.get(ctx, url.PathEscape(path), &source)
	}
	return source.ID, name, err
}

func (g *gitLabForge) find(ctx context.Context, branch string) (best *mergeRequest, err error) {
	source, name, err := g.sourceOf(ctx, branch)
	if err != nil || source == g.project.ID && name == g.project.DefaultBranch {
		return nil, err
	}
	newestFirst, err := gitLabPages[mergeRequest](ctx, g.gitLabClient, g.in("merge_requests"), url.Values{"source_branch": {name}}, 0)
	for _, mr := range newestFirst {
		if mr.SourceProjectID == source && (best == nil || mr.state() == review.PullOpen && best.state() != review.PullOpen) {
			best = &mr
		}
	}
	return best, err
}

func (mr *mergeRequest) state() review.PullState {
	if mr.State == "opened" || mr.State == "locked" { // locked while it is being merged
		return review.PullOpen
	}
	return review.PullState(mr.State)
}

func (g *gitLabForge) numbered(ctx context.Context, number int) (*mergeRequest, error) {
	mr := new(mergeRequest)
	err := g.get(ctx, g.in("merge_requests/%d", number), mr)
	if errors.Is(err, errMissing) {
		err = g.host.errNoPull(number)
	}
	return mr, err
}

func (g *gitLabForge) ForBranch(ctx context.Context, branch string) (*PullRequest, error) {
	mr, err := g.find(ctx, branch)
	if err != nil || mr == nil {
		return nil, err
	}
	return g.PullRequest(ctx, mr.IID)
}

// Stamp sees a request for changes in the merge request's time and status.
func (g *gitLabForge) Stamp(ctx context.Context, branch string, number int) (_ string, err error) {
	var mr *mergeRequest
	if number == 0 {
		mr, err = g.find(ctx, branch)
	} else {
		mr, err = g.numbered(ctx, number)
	}
	if err != nil || mr == nil {
		return "", err
	}
	approvals, err := g.approvals(ctx, mr)
	return stampOf(mr, approvals), err
}

func (g *gitLabForge) PullRequest(ctx context.Context, number int) (*PullRequest, error) {
	if pr := g.pulls[number]; pr != nil {
		return pr, nil
	}
	mr, err := g.numbered(ctx, number)
	if err != nil {
		return nil, err
	}
	type diff struct {
		Path    string `json:"new_path"`
		Deleted bool   `json:"deleted_file"`
	}
	diffs, err := gitLabPages[diff](ctx, g.gitLabClient, g.in("merge_requests/%d/diffs", number), nil, 0)
	if err != nil {
		return nil, err
	}
	pr := &PullRequest{Files: map[string]gitsync.Hash{}, PullRequest: review.PullRequest{
		Number: number, URL: mr.WebURL, State: mr.state(), Head: mr.SHA,
		Base: mr.TargetBranch, IntoDefault: mr.TargetBranch == g.project.DefaultBranch,
	}}
	if pr.State == review.PullMerged {
		pr.MergedBy, pr.MergedAt = mr.MergeUser.Username, mr.MergedAt.UTC()
	}
	for _, d := range diffs {
		if !d.Deleted {
			pr.Files[d.Path] = ""
		}
	}
	if strings.HasSuffix(mr.Changes, "+") {
		pr.Unlisted = 1 // at least
	}
	if pr.Reviews, err = g.verdicts(ctx, mr); err != nil {
		return nil, err
	}
	g.pulls[number] = pr
	return pr, nil
}

func (g *gitLabForge) Merged(ctx context.Context, commit gitsync.Hash) (merged []*PullRequest, mayLag bool, err error) {
	listed, err := gitLabPages[mergeRequest](ctx, g.gitLabClient, g.in("repository/commits/%s/merge_requests", commit), nil, 0)
	if errors.Is(err, errMissing) {
		return nil, false, nil
	}
	for _, mr := range listed {
		if mr.state() != review.PullMerged || mr.TargetBranch != g.project.DefaultBranch {
			continue
		}
		pr, err := g.PullRequest(ctx, mr.IID)
		if err != nil {
			return nil, false, err
		}
		merged = append(merged, pr)
	}
	return merged, true, err
}

func (g *gitLabForge) ReadFile(ctx context.Context, _ *PullRequest, commit gitsync.Hash, path string) (data []byte, err error) {
	if commit == "" {
		return nil, nil
	}
	err = g.get(ctx, g.in("repository/files/%s/raw?ref=%s", url.PathEscape(path), url.QueryEscape(string(commit))), &data)
	if errors.Is(err, errMissing) {
		return nil, nil
	}
	return data, err
}

func (g *gitLabForge) Propose(ctx context.Context, p review.Proposal) (review.Link, error) {
	mr, err := g.find(ctx, p.Branch)
	if err != nil {
		return review.Link{}, err
	}
	source, branch, err := g.sourceOf(ctx, p.Branch)
	if err != nil {
		return review.Link{}, err
	}
	fields := map[string]any{"title": p.Title, "description": p.Body}
	method, path := http.MethodPost, fmt.Sprint(source, "/merge_requests")
	if mr != nil && mr.state() == review.PullOpen {
		method, path = http.MethodPut, g.in("merge_requests/%d", mr.IID)
	} else {
		fields["source_branch"], fields["remove_source_branch"] = branch, true
		fields["target_branch"], fields["target_project_id"] = p.Base, g.project.ID
	}
	var written mergeRequest
	_, err = g.call(ctx, method, path, fields, &written)
	return review.Link{Number: written.IID, URL: written.WebURL}, err
}
