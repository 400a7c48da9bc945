package gitsync

import (
	"cmp"
	"context"
	"net/url"
	"os"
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

// parseRemote returns the host, which is empty for a local path, and the last
// two parts of the path.
func parseRemote(remote string) (host string, repo slug, ok bool) {
	a := parseAddress(remote)
	parts := strings.FieldsFunc(a.path, func(r rune) bool { return r == '/' || r == '\\' })
	if len(parts) < 2 {
		return "", slug{}, false
	}
	repo = slug{owner: parts[len(parts)-2], name: parts[len(parts)-1]}
	plain := func(s string) bool { return strings.Trim(s, ".") != "" && url.PathEscape(s) == s }
	return a.host, repo, plain(repo.owner) && plain(repo.name)
}

// apiFor returns the API's address for a remote's host, and whether the
// environment's token is meant for it. A cloned repository can name any host,
// so that token goes only to github.com or where the user pointed it.
func apiFor(host string) (api *url.URL, envToken bool, err error) {
	address, envToken := os.Getenv("GITHUB_API_URL"), true
	switch {
	case address != "":
	case host == "":
		return nil, false, errNotGitHub()
	case host == dotCom:
		address = "https://api." + dotCom
	case strings.HasSuffix(host, ".ghe.com"):
		address, envToken = "https://api."+host, false
	default:
		address, envToken = "https://"+host+"/api/v3", false
	}
	api, err = url.Parse(strings.TrimRight(address, "/") + "/")
	if err != nil || api.Host == "" || api.Scheme != "https" && api.Scheme != "http" {
		return nil, false, memex.Errorf(memex.CodeInvalid, "%q is not the address of an API", address).
			WithHint("set GITHUB_API_URL to an address such as https://api.github.com, or unset it")
	}
	return api, envToken, nil
}

func errNotGitHub() error {
	return memex.Errorf(memex.CodeGitHub, "this repository has no remote on GitHub").
		WithHint("add one with `git remote add origin URL`; on other hosts, record reviews with `open-memex promote`")
}

// tokenFor returns the token from the environment, if it may be used, or else
// the one that gh has stored for host.
func tokenFor(ctx context.Context, host string, envToken bool) (string, error) {
	if token := strings.TrimSpace(cmp.Or(os.Getenv("GH_TOKEN"), os.Getenv("GITHUB_TOKEN"))); token != "" && envToken {
		return token, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	gh := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname="+host)
	// gh would hand out these variables for any host at all.
	gh.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}, name)
	})
	gh.WaitDelay = time.Second
	if out, err := gh.Output(); err == nil && strings.TrimSpace(string(out)) != "" {
		return strings.TrimSpace(string(out)), nil
	}
	if envToken {
		return "", memex.Errorf(memex.CodeGitHub, "there is no GitHub token").WithHint("set GH_TOKEN or GITHUB_TOKEN, or run `gh auth login`")
	}
	return "", memex.Errorf(memex.CodeGitHub, "there is no GitHub token for %s", host).
		WithHint("run `gh auth login --hostname %s`, or set GITHUB_API_URL to the API that GH_TOKEN is for", host)
}
