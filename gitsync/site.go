package gitsync

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/transport"
)

// Site is where a remote's repository is on the web.
type Site struct {
	// Host is empty for a folder on this machine. Port is set only by an HTTP or HTTPS remote.
	Scheme, Host, Port string
	// Path is like acme/billing.
	Path string
}

// Authority is the host, with its port if it has one.
func (s Site) Authority() string { return strings.TrimSuffix(s.Host+":"+s.Port, ":") }

// SiteOf tries the URL as written, since insteadOf may lead to a mirror, and
// then as git expands it, since it may be a shorthand such as gh:acme/billing.
func (r Repo) SiteOf(ctx context.Context, remote Remote) Site {
	site, ssh := parseSite(remote.URL)
	if site.Host == dotCom {
		return site
	}
	expanded, _ := r.lookup(ctx, "ls-remote", "--get-url", "--end-of-options", remote.Name)
	if other, otherSSH := parseSite(expanded); other.Host != "" || expanded != "" && !strings.Contains(site.Path, "/") {
		site, ssh = other, otherSSH
	}
	if ssh && site.Host != dotCom {
		site.Host = cmp.Or(behindAlias(ctx, site.Host), site.Host)
	}
	return site
}

func parseSite(url string) (site Site, ssh bool) {
	a := parseAddress(url)
	site = Site{Scheme: "https", Host: a.host, Path: filepath.ToSlash(a.path)}
	endpoint, err := transport.NewEndpoint(url)
	if err != nil || a.host == "" {
		return site, false
	}
	if strings.HasPrefix(endpoint.Protocol, "http") {
		site.Scheme = endpoint.Protocol
		if endpoint.Port != 0 && endpoint.Port != 443 {
			site.Port = strconv.Itoa(endpoint.Port)
		}
	}
	return site, endpoint.Protocol == "ssh"
}

// behindAlias returns the host that a name such as github-work or github.com-work
// stands for in ssh's settings. A real name may lead to a tunnel there, and stays.
func behindAlias(ctx context.Context, alias string) string {
	args := append(sshSettings(os.Getenv("HOME")), "-G", "--", alias)
	out, _ := exec.CommandContext(ctx, "ssh", args...).Output() // without ssh there are no aliases
	for line := range strings.Lines(string(out)) {
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "hostname "); ok {
			host := parseAddress("ssh://" + name + "/").host
			if host == dotCom || !strings.Contains(alias, ".") || strings.Contains(alias, host) {
				return host
			}
		}
	}
	return ""
}

// sshSettings names the settings below $HOME, to which ssh itself pays no heed. Windows has
// no $HOME, and a relative path would lead to a cloned file, which can make ssh run commands.
func sshSettings(home string) []string {
	config := filepath.Join(home, ".ssh", "config")
	if _, err := os.Stat(config); err != nil || !filepath.IsAbs(config) {
		return nil
	}
	return []string{"-F", config}
}
