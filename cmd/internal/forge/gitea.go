package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"code.gitea.io/sdk/gitea"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// giteaForge is Gitea or Forgejo. Its client keeps the context that it was made with.
type giteaForge struct {
	host        Host
	client      *gitea.Client
	owner, name string
	trunk       string
	// landed has the number of the pull request whose merge ended in a commit, or 0.
	landed map[gitsync.Hash]int
	pulls  map[int]*PullRequest
}

func connectGitea(ctx context.Context, h Host) (Forge, error) {
	variables := []string{"GITEA_TOKEN"}
	if actions, _ := settings.ParseForgeURL(h.getenv("GITHUB_API_URL")); actions == h.Server {
		variables = append(variables, "GH_TOKEN", "GITHUB_TOKEN")
	}
	token, err := h.token(variables...)
	if err != nil {
		return nil, err
	}
	g := &giteaForge{host: h, landed: map[gitsync.Hash]int{}, pulls: map[int]*PullRequest{}}
	g.owner, g.name, _ = strings.Cut(h.Project, "/")
	g.client, err = gitea.NewClient(h.Server, gitea.SetToken(token), gitea.SetContext(ctx),
		gitea.SetHTTPClient(newClient()), gitea.SetUserAgent("open-memex"), gitea.SetGiteaVersion(""))
	if err != nil {
		return nil, err
	}
	repo, response, err := g.client.GetRepo(g.owner, g.name)
	if err != nil {
		return nil, g.explain(response, err, "the repository "+h.Project)
	}
	// A repository that was renamed redirects reads, but not writes.
	g.owner, g.name, _ = strings.Cut(cmp.Or(repo.FullName, h.Project), "/")
	g.trunk = repo.DefaultBranch
	return g, nil
}

func (g *giteaForge) DefaultBranch() string { return g.trunk }

func (g *giteaForge) Identity() string { return g.host.Server + "/" + g.host.Project + " " + g.trunk }

func statusOf(response *gitea.Response) int {
	if response == nil || response.Response == nil {
		return 0
	}
	return response.StatusCode
}

func (g *giteaForge) explain(response *gitea.Response, err error, what string) error {
	if err == nil {
		return nil
	}
	return g.host.explain(statusOf(response), err, what)
}

// giteaPages gathers a list, up to the page that reaches most items, unless that is 0.
func giteaPages[T any](g *giteaForge, what string, most int, page func(gitea.ListOptions) ([]*T, *gitea.Response, error)) ([]*T, error) {
	var items []*T
	for opts := (gitea.ListOptions{Page: 1, PageSize: 50}); ; opts.Page++ {
		some, response, err := page(opts)
		if err != nil {
			return nil, g.explain(response, err, what)
		}
		items = append(items, withoutNulls(some)...)
		// Some lists have no Link header, only a total.
		total, _ := strconv.Atoi(response.Header.Get("X-Total-Count"))
		if len(some) == 0 || response.NextPage == 0 && len(items) >= total || most > 0 && len(items) >= most {
			return items, nil
		}
	}
}

func withoutNulls[T any](items []*T) []*T {
	return slices.DeleteFunc(items, func(item *T) bool { return item == nil })
}

func (g *giteaForge) list(state gitea.StateType, most int) ([]*gitea.PullRequest, error) {
	return giteaPages(g, "the pull requests", most, func(page gitea.ListOptions) ([]*gitea.PullRequest, *gitea.Response, error) {
		return g.client.ListRepoPullRequests(g.owner, g.name, gitea.ListPullRequestsOptions{ListOptions: page, State: state, Sort: "recentupdate"})
	})
}

func (g *giteaForge) get(number int) (*gitea.PullRequest, error) {
	pr, response, err := g.client.GetPullRequest(g.owner, g.name, int64(number))
	if statusOf(response) == http.StatusNotFound {
		return nil, g.host.errNoPull(number)
	}
	if err == nil && (pr.Head == nil || pr.Base == nil) {
		err = errors.New("it has no branches")
	}
	if err != nil {
		return nil, g.explain(response, err, fmt.Sprint("#", number))
	}
	return pr, nil
}

// headOf returns a local branch as Gitea names the head of a pull request: with its owner if it is a fork's.
func (g *giteaForge) headOf(ctx context.Context, branch string) (string, error) {
	source, name, err := g.host.source(ctx, branch)
	if owner, _, _ := strings.Cut(source, "/"); !strings.EqualFold(source, g.host.Project) {
		name = owner + ":" + name
	}
	return name, err
}

// find asks by base and head, which gives any one pull request of a branch. No list can be filtered by head.
func (g *giteaForge) find(ctx context.Context, branch string) (*gitea.PullRequest, error) {
	head, err := g.headOf(ctx, branch)
	if err != nil || head == g.trunk {
		return nil, err
	}
	best, response, err := g.client.GetPullRequestByBaseHead(g.owner, g.name, g.trunk, head)
	switch {
	case statusOf(response) == http.StatusNotFound:
		best = nil
	case err != nil || best.State == gitea.StateOpen:
		return best, g.explain(response, err, "the pull request of "+head)
	}
	recent, err := g.list(gitea.StateAll, 50)
	if err == nil && len(recent) >= 50 {
		var open []*gitea.PullRequest
		open, err = g.list(gitea.StateOpen, 0)
		recent = append(recent, open...)
	}
	rank := func(pr *gitea.PullRequest) int64 {
		if pr.State == gitea.StateOpen {
			return pr.Index + math.MaxInt32
		}
		return pr.Index
	}
	for _, pr := range recent {
		if labelOf(pr) == head && (best == nil || rank(pr) > rank(best)) {
			best = pr
		}
	}
	return best, err
}

// labelOf is headOf for a pull request. Its ref will not do: that changes when the branch is deleted.
func labelOf(pr *gitea.PullRequest) string {
	switch head := pr.Head; {
	case head == nil || pr.Base == nil:
		return ""
	case head.RepoID == pr.Base.RepoID:
		return head.Name
	case head.Repository == nil:
		return ""
	}
	owner, _, _ := strings.Cut(pr.Head.Repository.FullName, "/")
	return owner + ":" + pr.Head.Name
}

func (g *giteaForge) ForBranch(ctx context.Context, branch string) (*PullRequest, error) {
	pr, err := g.find(ctx, branch)
	if err != nil || pr == nil {
		return nil, err
	}
	return g.PullRequest(ctx, int(pr.Index))
}

func (g *giteaForge) Stamp(ctx context.Context, branch string, number int) (_ string, err error) {
	var pr *gitea.PullRequest
	if number == 0 {
		pr, err = g.find(ctx, branch)
	} else {
		pr, err = g.get(number)
	}
	if err != nil || pr == nil {
		return "", err
	}
	var verdicts []review.Review
	if pr.State == gitea.StateOpen {
		verdicts, err = g.verdicts(pr.Index)
	}
	return stampOf(pr.Index, pr.State, pr.HasMerged, pr.Head.Sha, pr.Base.Ref, verdicts), err
}

func (g *giteaForge) PullRequest(_ context.Context, number int) (*PullRequest, error) {
	if pr := g.pulls[number]; pr != nil {
		return pr, nil
	}
	got, err := g.get(number)
	if err != nil {
		return nil, err
	}
	files, err := giteaPages(g, fmt.Sprint("the files of #", number), 0, func(page gitea.ListOptions) ([]*gitea.ChangedFile, *gitea.Response, error) {
		return g.client.ListPullRequestFiles(g.owner, g.name, got.Index, gitea.ListPullRequestFilesOptions{ListOptions: page})
	})
	if err != nil {
		return nil, err
	}
	pr := &PullRequest{Files: map[string]gitsync.Hash{}, PullRequest: review.PullRequest{
		Number: number, URL: got.HTMLURL, State: review.PullState(got.State),
		Base: got.Base.Name, IntoDefault: got.Base.Name == g.trunk, Head: got.Head.Sha,
	}}
	if got.HasMerged && got.Merged != nil {
		pr.State, pr.MergedBy, pr.MergedAt = review.PullMerged, login(got.MergedBy), got.Merged.UTC()
	}
	for _, file := range files {
		if file.Status != "deleted" {
			pr.Files[file.Filename] = ""
		}
	}
	if pr.Reviews, err = g.verdicts(got.Index); err != nil {
		return nil, err
	}
	g.pulls[number] = pr
	return pr, nil
}

// Merged walks forward from commit, since Gitea knows a pull request only by the commit in which its merge ended.
func (g *giteaForge) Merged(ctx context.Context, commit gitsync.Hash) ([]*PullRequest, bool, error) {
	const longestRebase = 30
	head, err := g.host.repo.Head(ctx)
	if err != nil {
		return nil, false, err
	}
	landings, err := g.host.repo.Landings(ctx, commit, head.Commit)
	for _, landing := range landings[:min(len(landings), longestRebase)] {
		number, asked := g.landed[landing]
		if !asked {
			switch pr, response, err := g.client.GetCommitPullRequest(g.owner, g.name, string(landing)); {
			case statusOf(response) == http.StatusNotFound:
			case err != nil:
				return nil, false, g.explain(response, err, fmt.Sprintf("the pull request of commit %.7s", landing))
			case pr.HasMerged && pr.Base != nil && pr.Base.Name == g.trunk:
				number = int(pr.Index)
			}
			g.landed[landing] = number
		}
		if number > 0 {
			pr, err := g.PullRequest(ctx, number)
			return []*PullRequest{pr}, false, err
		}
	}
	return nil, false, err
}

func (g *giteaForge) ReadFile(_ context.Context, _ *PullRequest, commit gitsync.Hash, path string) ([]byte, error) {
	if commit == "" {
		return nil, nil
	}
	file, response, err := g.client.GetFileReader(g.owner, g.name, string(commit), path)
	if statusOf(response) == http.StatusNotFound {
		return nil, nil
	}
	if err != nil {
		return nil, g.explain(response, err, path)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, memex.MaxFileBytes+1))
}

func (g *giteaForge) Propose(ctx context.Context, p review.Proposal) (review.Link, error) {
	head, err := g.headOf(ctx, p.Branch)
	if err != nil {
		return review.Link{}, err
	}
	pr, err := g.find(ctx, p.Branch)
	if err != nil {
		return review.Link{}, err
	}
	var response *gitea.Response
	if pr != nil && pr.State == gitea.StateOpen {
		pr, response, err = g.client.EditPullRequest(g.owner, g.name, pr.Index, gitea.EditPullRequestOption{Title: p.Title, Body: &p.Body})
	} else {
		opening := gitea.CreatePullRequestOption{Head: head, Base: p.Base, Title: p.Title, Body: p.Body}
		pr, response, err = g.client.CreatePullRequest(g.owner, g.name, opening)
	}
	if err != nil {
		return review.Link{}, g.explain(response, err, "the pull request of "+head)
	}
	return review.Link{Number: int(pr.Index), URL: pr.HTMLURL}, nil
}
