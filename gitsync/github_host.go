package gitsync

import (
	"context"
	"errors"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

const dotCom = "github.com"

// slug names a repository on GitHub.
type slug struct{ owner, name string }

func (s slug) String() string { return s.owner + "/" + s.name }

// ErrNoAccess is in the error of a forge that cannot be asked at all, for want of a remote or a token.
var ErrNoAccess = errors.New("no access to a forge")

// slugOf returns the last two parts of a site's path.
func slugOf(site Site) (repo slug, ok bool) {
	parts := strings.FieldsFunc(site.Path, func(r rune) bool { return r == '/' || r == '\\' })
	if len(parts) < 2 {
		return slug{}, false
	}
	repo = slug{owner: parts[len(parts)-2], name: parts[len(parts)-1]}
	plain := func(s string) bool { return strings.Trim(s, ".") != "" && url.PathEscape(s) == s }
	return repo, plain(repo.owner) && plain(repo.name)
}

// apiFor returns the API's address for a remote's site, and the variables whose
// token is meant for it. A cloned repository can name any host, so a token goes
// only to github.com or where the user has pointed.
func (o GitHubOptions) apiFor(site Site) (api *url.URL, variables []string, err error) {
	public, enterprise := []string{"GH_TOKEN", "GITHUB_TOKEN"}, []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	named := strings.EqualFold(o.Getenv("GH_HOST"), site.Authority())
	address := o.Getenv("GITHUB_API_URL")
	switch {
	case address != "":
		variables = slices.Concat(public, enterprise)
	case site.Host == dotCom:
		address, variables = "https://api."+dotCom, public
	case strings.HasSuffix(site.Host, ".ghe.com"):
		address = "https://api." + site.Host
		if named || o.Server == "https://"+site.Host {
			variables = public
		}
	case o.Server != "":
		address, variables = o.Server+"/api/v3", slices.Concat(enterprise, public)
	case site.Host == "":
		return nil, nil, errNotGitHub()
	default:
		address = "https://" + site.Authority() + "/api/v3"
		if named {
			variables = enterprise
		}
	}
	api, err = url.Parse(strings.TrimRight(address, "/") + "/")
	if err != nil || api.Host == "" || api.Scheme != "https" && api.Scheme != "http" {
		return nil, nil, memex.Errorf(memex.CodeInvalid, "%q is not the address of an API", address).
			WithHint("set GITHUB_API_URL to an address such as https://api.github.com, or unset it")
	}
	return api, variables, nil
}

func errNotGitHub() error {
	return memex.Errorf(memex.CodeGitHub, "this repository has no remote on GitHub%.0w", ErrNoAccess).
		WithHint("add one with `git remote add origin URL`; for GitLab or Gitea, set `forge` and `forge_url`")
}

// tokenFor returns the token in one of the variables, or else the one that gh has stored for host.
func (o GitHubOptions) tokenFor(ctx context.Context, host string, variables []string) (string, error) {
	for _, name := range variables {
		if token := strings.TrimSpace(o.Getenv(name)); token != "" {
			return token, nil
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	gh := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname="+host)
	// gh would hand out these variables for any host at all.
	gh.Env = environWithout("GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
	gh.WaitDelay = time.Second
	if out, err := gh.Output(); err == nil && strings.TrimSpace(string(out)) != "" {
		return strings.TrimSpace(string(out)), nil
	}
	if len(variables) > 0 {
		return "", memex.Errorf(memex.CodeGitHub, "there is no GitHub token%.0w", ErrNoAccess).
			WithHint("set %s or %s, or run `gh auth login`", variables[0], variables[1])
	}
	return "", memex.Errorf(memex.CodeGitHub, "there is no GitHub token for %s%.0w", host, ErrNoAccess).
		WithHint("run `gh auth login --hostname %s`, or set GH_HOST to it and GH_ENTERPRISE_TOKEN; "+
			"for GitLab or Gitea, set `forge` and `forge_url`", host)
}
