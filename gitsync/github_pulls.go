package gitsync

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-github/v62/github"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// PullRequest is a pull request with the files that it changed.
type PullRequest struct {
	review.PullRequest
	// Files holds the blob of each file that it added or changed, by path. Some forges do not tell the blob.
	Files map[string]Hash
	// Unlisted counts the changed files that the forge does not list: on GitHub, those past 3,000.
	Unlisted int

	base base
}

type pullKey struct {
	base   base
	number int
}

// PullRequest returns the pull request with that number in the team's repository, or else in its parent.
func (g *GitHub) PullRequest(ctx context.Context, number int) (*PullRequest, error) {
	_, b, err := g.numbered(ctx, number)
	if err != nil {
		return nil, err
	}
	return g.load(ctx, b, number)
}

func (g *GitHub) numbered(ctx context.Context, number int) (*github.PullRequest, base, error) {
	for _, b := range g.bases {
		switch pr, _, err := g.client.PullRequests.Get(ctx, b.owner, b.name, number); {
		case err == nil:
			return pr, b, nil
		case status(err) != http.StatusNotFound:
			return nil, b, explain(err, fmt.Sprintf("%s#%d", b, number))
		}
	}
	return nil, base{}, errNoPull(g.bases[0], number)
}

func errNoPull(b base, number int) error {
	return memex.Errorf(memex.CodeNotFound, "%s has no pull request #%d", b, number).WithHint("`gh pr list --state all` shows the numbers")
}

// ForBranch returns a local branch's open pull request, else its latest, else nil.
func (g *GitHub) ForBranch(ctx context.Context, branch string) (*PullRequest, error) {
	pr, b, err := g.find(ctx, branch)
	if pr == nil {
		return nil, err
	}
	return g.load(ctx, b, pr.GetNumber())
}

// Stamp changes whenever the head, state or reviews of a pull request do, and costs two
// requests. It is for number or, if that is 0, a local branch, and empty if that has none.
func (g *GitHub) Stamp(ctx context.Context, branch string, number int) (stamp string, err error) {
	var pr *github.PullRequest
	var b base
	if number == 0 {
		pr, b, err = g.find(ctx, branch)
	} else {
		pr, b, err = g.numbered(ctx, number)
	}
	if pr == nil {
		return "", err
	}
	reviews, err := g.reviews(ctx, b, pr.GetNumber())
	data, _ := json.Marshal([]any{pr.HTMLURL, pr.State, pr.MergedAt, pr.GetHead().GetSHA(), pr.GetBase().GetRef(), reviews})
	return memex.ContentHash(string(data)), err
}

// headOf returns the owner and the name under which GitHub knows a local branch.
func (g *GitHub) headOf(ctx context.Context, branch string) (owner, name string, err error) {
	remote, name, err := g.repo.RemoteBranch(ctx, branch)
	if err != nil {
		return "", "", err
	}
	source, ok := slugOf(g.repo.SiteOf(ctx, remote))
	if !ok {
		return "", "", errNotGitHub()
	}
	return cmp.Or(g.renamed[source], source).owner, name, nil
}

func (g *GitHub) find(ctx context.Context, local string) (best *github.PullRequest, bestBase base, err error) {
	owner, branch, err := g.headOf(ctx, local)
	if err != nil {
		return nil, base{}, err
	}
	for i, b := range g.bases {
		if owner == b.owner && branch == b.defaultBranch {
			continue // that is what the others are merged into
		}
		found, err := all(func(page github.ListOptions) ([]*github.PullRequest, *github.Response, error) {
			opts := &github.PullRequestListOptions{State: "all", Head: owner + ":" + branch, ListOptions: page}
			return g.client.PullRequests.List(ctx, b.owner, b.name, opts)
		})
		if hiddenParent := i > 0 && status(err) == http.StatusNotFound; err != nil && !hiddenParent {
			return nil, base{}, explain(err, "the pull requests of "+b.String())
		}
		for _, pr := range found {
			// GitHub ignores a filter that it does not understand, and lists them all.
			if isFrom(pr.GetHead(), owner, branch) && (best == nil || outranks(pr, best)) {
				best, bestBase = pr, b
			}
		}
	}
	return best, bestBase, nil
}

func isFrom(head *github.PullRequestBranch, owner, branch string) bool {
	labelled, _, _ := strings.Cut(head.GetLabel(), ":") // a deleted fork leaves only the label
	return head.GetRef() == branch && strings.EqualFold(owner, cmp.Or(head.GetRepo().GetOwner().GetLogin(), head.GetUser().GetLogin(), labelled))
}

func outranks(a, b *github.PullRequest) bool {
	if open := a.GetState() == "open"; open != (b.GetState() == "open") {
		return open
	}
	return cmp.Or(a.GetCreatedAt().Compare(b.GetCreatedAt().Time), a.GetNumber()-b.GetNumber()) > 0
}

// Merged returns the pull requests that brought a commit to the default branch,
// and whether GitHub has the commit at all. For a few seconds after a merge it
// may know the commit but not its pull request.
func (g *GitHub) Merged(ctx context.Context, commit Hash) (merged []*PullRequest, pushed bool, err error) {
	for _, b := range g.bases {
		found, err := all(func(page github.ListOptions) ([]*github.PullRequest, *github.Response, error) {
			return g.client.PullRequests.ListPullRequestsWithCommit(ctx, b.owner, b.name, string(commit), &page)
		})
		if err != nil && !isUnknown(err) {
			return nil, false, explain(err, fmt.Sprintf("the pull requests of commit %.7s", commit))
		}
		pushed = pushed || err == nil
		for _, listed := range found {
			if listed.MergedAt == nil || listed.GetBase().GetRef() != b.defaultBranch {
				continue
			}
			pr, err := g.load(ctx, b, listed.GetNumber())
			if err != nil {
				return nil, false, err
			}
			merged = append(merged, pr)
		}
	}
	return merged, pushed, nil
}

func isUnknown(err error) bool {
	return status(err) == http.StatusNotFound || status(err) == http.StatusUnprocessableEntity
}

func (g *GitHub) load(ctx context.Context, b base, number int) (*PullRequest, error) {
	if pr := g.pulls[pullKey{b, number}]; pr != nil {
		return pr, nil
	}
	what := fmt.Sprintf("%s#%d", b, number)
	got, _, err := g.client.PullRequests.Get(ctx, b.owner, b.name, number)
	if status(err) == http.StatusNotFound {
		return nil, errNoPull(b, number)
	}
	if err != nil {
		return nil, explain(err, what)
	}
	files, err := all(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
		return g.client.PullRequests.ListFiles(ctx, b.owner, b.name, number, &page)
	})
	if err != nil {
		return nil, explain(err, "the files of "+what)
	}
	pr := &PullRequest{
		PullRequest: review.PullRequest{
			Number: number, URL: got.GetHTMLURL(), State: review.PullState(got.GetState()),
			Base: got.GetBase().GetRef(), IntoDefault: got.GetBase().GetRef() == b.defaultBranch, Head: got.GetHead().GetSHA(),
			MergedBy: got.GetMergedBy().GetLogin(), MergedAt: got.GetMergedAt().Time,
		},
		Files: map[string]Hash{}, Unlisted: max(0, got.GetChangedFiles()-len(files)), base: b,
	}
	if got.GetMerged() || got.MergedAt != nil {
		pr.State = review.PullMerged
	}
	for _, file := range files {
		if file.GetStatus() != "removed" && file.GetStatus() != "unchanged" {
			pr.Files[file.GetFilename()] = Hash(file.GetSHA())
		}
	}
	if pr.Reviews, err = g.verdicts(ctx, b, number); err != nil {
		return nil, err
	}
	g.pulls[pullKey{b, number}] = pr
	return pr, nil
}

// ReadFile returns a file at a commit of pr, or nil if GitHub has none there.
func (g *GitHub) ReadFile(ctx context.Context, pr *PullRequest, commit Hash, path string) ([]byte, error) {
	if commit == "" { // GitHub would read the default branch
		return nil, nil
	}
	file, _, _, err := g.client.Repositories.GetContents(ctx, pr.base.owner, pr.base.name, path, &github.RepositoryContentGetOptions{Ref: string(commit)})
	if err != nil && !isUnknown(err) {
		return nil, explain(err, path)
	}
	if file.GetType() != "file" || file.GetSize() > memex.MaxFileBytes {
		return nil, nil
	}
	content, err := file.GetContent()
	if err != nil {
		return nil, explain(err, path)
	}
	return []byte(content), nil
}
