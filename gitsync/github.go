package gitsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/google/go-github/v62/github"

	"github.com/open-memex/open-memex/memex"
)

// requestTimeout bounds one request to GitHub.
const requestTimeout = 30 * time.Second

// GitHub reads the pull requests of a clone's repository. Only Propose writes. It
// remembers answers, so it serves one operation and one goroutine.
type GitHub struct {
	repo   Repo
	client *github.Client
	// bases are where pull requests may be: the team's remote, then its parent if it is a fork.
	bases []base
	// identity is what Identity returns.
	identity string
	// renamed gives the present name of a repository that a remote knows by an old one.
	renamed map[slug]slug
	writers map[writer]bool
	pulls   map[pullKey]*PullRequest
}

type base struct {
	slug
	defaultBranch string
}

// GitHubOptions are for GitHubWith. The zero value suits a command.
type GitHubOptions struct {
	// Server is the web address of a GitHub that the user has named. Tokens may go there.
	Server string
	// Getenv and Client are the process's own and a plain one, unless set.
	Getenv func(string) string
	Client *http.Client
}

// GitHub connects to the repository of the team's remote. The token comes from
// GH_TOKEN, GITHUB_TOKEN or gh, and the address from GITHUB_API_URL or the remote.
func (r Repo) GitHub(ctx context.Context) (*GitHub, error) { return r.GitHubWith(ctx, GitHubOptions{}) }

// GitHubWith is GitHub with options.
func (r Repo) GitHubWith(ctx context.Context, opts GitHubOptions) (*GitHub, error) {
	if opts.Getenv == nil {
		opts.Getenv = os.Getenv
	}
	remotes, err := r.Remotes(ctx)
	if err != nil {
		return nil, err
	}
	if len(remotes) == 0 {
		return nil, errNotGitHub()
	}
	site := r.SiteOf(ctx, remotes[0])
	team, ok := slugOf(site)
	if !ok {
		return nil, errNotGitHub()
	}
	api, variables, err := opts.apiFor(site)
	if err != nil {
		return nil, err
	}
	token, err := opts.tokenFor(ctx, cmp.Or(site.Authority(), dotCom), variables)
	if err != nil {
		return nil, err
	}
	// go-github v62 asks for version 2022-11-28 of the API, which GitHub supports until 2028-03-10.
	client := github.NewClient(cmp.Or(opts.Client, &http.Client{Timeout: requestTimeout, CheckRedirect: SameOrigin})).WithAuthToken(token)
	client.BaseURL, client.UserAgent = api, "open-memex"

	g := &GitHub{repo: r, client: client, writers: map[writer]bool{}, pulls: map[pullKey]*PullRequest{}}
	info, _, err := client.Repositories.Get(ctx, team.owner, team.name)
	if err != nil {
		return nil, explain(err, "the repository "+team.String())
	}
	own := baseOf(info)
	own.slug = slug{cmp.Or(own.owner, team.owner), cmp.Or(own.name, team.name)}
	g.bases, g.renamed = []base{own}, map[slug]slug{team: own.slug}
	g.identity = fmt.Sprint(api, own.slug, " ", own.defaultBranch)
	if info.Parent != nil && remotes[0].Name != "upstream" {
		g.bases = append(g.bases, baseOf(info.Parent))
		g.identity += " " + info.Parent.GetPushedAt().String() // it may since have merged a commit of ours
	}
	return g, nil
}

// Identity stays the same for as long as Merged keeps its answers about the commits of the default branch.
func (g *GitHub) Identity() string { return g.identity }

func baseOf(info *github.Repository) base {
	return base{slug{info.GetOwner().GetLogin(), info.GetName()}, info.GetDefaultBranch()}
}

// SameOrigin is a client's CheckRedirect. It keeps a token that is on every request from following a redirect elsewhere.
func SameOrigin(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme || len(via) > 10 {
		return fmt.Errorf("refused a redirect to %s", next.URL.Host)
	}
	return nil
}

// DefaultBranch is the name of the team's default branch.
func (g *GitHub) DefaultBranch() string { return g.bases[0].defaultBranch }

// all gathers every page of a list.
func all[T any](page func(github.ListOptions) ([]*T, *github.Response, error)) ([]*T, error) {
	var items []*T
	for opts := (github.ListOptions{PerPage: 100}); ; {
		some, response, err := page(opts)
		if err != nil {
			return nil, err
		}
		some = slices.DeleteFunc(some, func(item *T) bool { return item == nil })
		items = append(items, some...)
		if response.NextPage <= opts.Page {
			return items, nil
		}
		opts.Page = response.NextPage
	}
}

// status returns the HTTP status of a refusal, or 0. A rate limit counts as 429,
// though GitHub may send it as 403.
func status(err error) int {
	if _, limited := retryAt(err); limited {
		return http.StatusTooManyRequests
	}
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	return 0
}

// retryAt reports whether err is a rate limit, and when that ends.
func retryAt(err error) (time.Time, bool) {
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		return limit.Rate.Reset.Time, true
	}
	if limit, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return time.Now().Add(cmp.Or(limit.GetRetryAfter(), time.Minute)), true
	}
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return time.Time{}, false
	}
	header := refusal.Response.Header
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Now().Add(time.Duration(seconds) * time.Second), true
	}
	at := time.Now().Add(time.Minute)
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil {
		at = time.Unix(reset, 0)
	}
	return at, refusal.Response.StatusCode == http.StatusTooManyRequests
}

// explain words the failure of a request for what.
func explain(err error, what string) error {
	if limit, ok := errors.AsType[*memex.Error](err); ok && limit.Code == memex.CodeLimit {
		return limit
	}
	if at, limited := retryAt(err); limited {
		return memex.Errorf(memex.CodeGitHub, "GitHub's rate limit is reached").WithHint("try again after %s", at.UTC().Format("15:04:05 UTC"))
	}
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return memex.Errorf(memex.CodeGitHub, "cannot get %s from GitHub: %w", what, err).WithHint("check the network and GITHUB_API_URL, then try again")
	}
	failure := memex.Errorf(memex.CodeGitHub, "GitHub answered %s for %s: %s", refusal.Response.Status, what, cmp.Or(refusal.Message, "no reason given"))
	switch refusal.Response.StatusCode {
	case http.StatusUnprocessableEntity:
		return failure.WithHint("GitHub's reasons: %v", refusal.Errors)
	case http.StatusUnauthorized:
		return failure.WithHint("the token is wrong or has expired: set GH_TOKEN anew, or run `gh auth login`")
	case http.StatusForbidden, http.StatusNotFound:
		return failure.WithHint("check the remote's URL, and that the token may read the repository's contents, and read or open pull requests")
	}
	return failure.WithHint("try again later")
}
