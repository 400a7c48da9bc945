package forge

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Host is the forge of a project, as far as that can be told without asking it.
type Host struct {
	// Kind is empty if nothing tells.
	Kind settings.Forge
	// Server is its web address, and Project the repository's path below that.
	// Server is empty for a remote on this machine, unless the user has named one.
	Server, Project string

	// named is set if the user, and not just the remote, has given Server. Only then may a token go there.
	named  bool
	repo   gitsync.Repo
	getenv func(string) string
}

const gitLabCom = "gitlab.com"

// Locate uses no network.
func Locate(ctx context.Context, ws *store.Workspace) (Host, error) {
	c, err := ws.Checkout()
	if err != nil {
		return Host{}, err
	}
	remotes, err := c.Remotes(ctx)
	var site gitsync.Site
	if len(remotes) > 0 {
		site = c.SiteOf(ctx, remotes[0])
	}
	h := choose(site, ws.Settings.Forge, ws.Settings.ForgeURL, ws.Getenv)
	h.Project = h.pathOf(site)
	h.repo, h.getenv = c.Repo, ws.Getenv
	return h, err
}

// choose lets a server that the user has named count only for its own remotes,
// since one setting serves all of that user's projects.
func choose(site gitsync.Site, kind settings.Forge, address string, getenv func(string) string) Host {
	public := map[string]settings.Forge{
		"github.com": settings.GitHub, gitLabCom: settings.GitLab, "codeberg.org": settings.Gitea, "gitea.com": settings.Gitea,
	}[site.Host]
	// The runners of Gitea and Forgejo set GitHub's variable.
	actions, actionsKind := getenv("GITHUB_API_URL"), settings.GitHub
	if strings.HasSuffix(strings.TrimRight(actions, "/"), "/api/v1") {
		actionsKind = settings.Gitea
	}
	gitLab := cmp.Or(getenv("CI_API_V4_URL"), getenv("GITLAB_HOST"))
	for _, h := range []Host{{Kind: kind, Server: address}, {Kind: settings.GitLab, Server: gitLab}, {Kind: actionsKind, Server: actions}} {
		h.Server, _ = settings.ParseForgeURL(h.Server) // what is no address serves no remote
		if server := parse(h.Server).Hostname(); server != "" && (server == site.Host || public == "" && serves(server, site.Host)) {
			h.Kind, h.named = cmp.Or(h.Kind, public, guess(server)), true
			return h
		}
	}
	h := Host{Kind: cmp.Or(public, guess(site.Host))}
	if address == "" {
		h.Kind = cmp.Or(public, kind, h.Kind)
	}
	if site.Host != "" {
		h.Server = site.Scheme + "://" + site.Authority()
	}
	// As with GitHub, a token is for the public service unless the user has named another.
	if site.Host == gitLabCom && gitLab == "" && (address == "" || cmp.Or(kind, guess(address)) != settings.GitLab) {
		h.Server, h.named = "https://"+gitLabCom, true
	}
	return h
}

// serves reports whether a remote's host may be another name of server: a folder
// or short name, or one in the same domain, such as ssh.example.com beside git.example.com.
func serves(server, remote string) bool {
	_, domain, _ := strings.Cut(server, ".")
	return !strings.Contains(remote, ".") || strings.HasSuffix(remote, "."+server) ||
		strings.Contains(domain, ".") && strings.HasSuffix("."+remote, "."+domain)
}

func guess(host string) settings.Forge {
	words := strings.FieldsFunc(host, func(r rune) bool { return strings.ContainsRune(".-/", r) })
	switch {
	case slices.Contains(words, "gitlab"):
		return settings.GitLab
	case slices.Contains(words, "gitea") || slices.Contains(words, "forgejo"):
		return settings.Gitea
	case slices.Contains(words, "github") || strings.HasSuffix(host, ".ghe.com"):
		return settings.GitHub
	}
	return ""
}

func parse(address string) *url.URL {
	u, _ := url.Parse(address)
	return cmp.Or(u, &url.URL{})
}

// pathOf returns the path by which the forge knows a remote. Only GitLab's groups nest.
func (h Host) pathOf(site gitsync.Site) string {
	path := strings.TrimPrefix("/"+site.Path, parse(h.Server).Path+"/")
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if h.Kind != settings.GitLab || site.Host == "" {
		parts = parts[max(0, len(parts)-2):]
	}
	return strings.Join(parts, "/")
}

// source returns the project from which a local branch is proposed, and its name there.
func (h Host) source(ctx context.Context, branch string) (project, name string, err error) {
	remote, name, err := h.repo.RemoteBranch(ctx, branch)
	return h.pathOf(h.repo.SiteOf(ctx, remote)), name, err
}

// token returns the first of the variables that is set, if it may go to this host.
func (h Host) token(variables ...string) (string, error) {
	failure := memex.Errorf(memex.CodeGitHub, "there is no %s token for %s%.0w", h.Name(), cmp.Or(h.Server, "this remote"), ErrNoAccess)
	switch {
	case !strings.Contains(h.Project, "/"):
		return "", memex.Errorf(memex.CodeGitHub, "this repository has no remote on %s%.0w", h.Name(), ErrNoAccess).
			WithHint("`git remote -v` shows the remotes; one must be a repository on GitHub, GitLab or Gitea")
	case !h.named:
		return "", failure.WithHint("set %s, and say that it may go there: open-memex config set forge_url %s",
			variables[0], cmp.Or(h.Server, "URL"))
	}
	for _, name := range variables {
		if token := strings.TrimSpace(h.getenv(name)); token != "" {
			return token, nil
		}
	}
	return "", failure.WithHint("set %s", variables[0])
}

// Name is what people call h's kind.
func (h Host) Name() string {
	return cmp.Or(map[settings.Forge]string{settings.GitLab: "GitLab", settings.Gitea: "Gitea"}[h.Kind], "GitHub")
}
