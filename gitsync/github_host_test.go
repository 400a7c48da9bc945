package gitsync

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestWhereATokenMayGo(t *testing.T) {
	t.Parallel()
	tests := []struct{ remote, setting, api, variable string }{
		{"git@github.com:acme/billing.git", "", "https://api.github.com/", "GH_TOKEN"},
		{"ssh://git@ssh.github.com:443/acme/billing", "", "https://api.github.com/", "GH_TOKEN"},
		{"https://ann:pass@GitHub.com/acme/billing/", "GH_HOST=git.example.com", "https://api.github.com/", "GH_TOKEN"},
		{"https://git.example.com/acme/billing.git", "", "https://git.example.com/api/v3/", ""},
		{"https://github.com.example.com/acme/billing", "", "https://github.com.example.com/api/v3/", ""},
		{"https://github.com@example.com/acme/billing", "", "https://example.com/api/v3/", ""},
		{"https://acme.ghe.com/acme/billing", "", "https://api.acme.ghe.com/", ""},
		{"https://acme.ghe.com/acme/billing", "GH_HOST=acme.ghe.com", "https://api.acme.ghe.com/", "GH_TOKEN"},
		{"https://example.com:8443/acme/billing", "GH_HOST=example.com", "https://example.com:8443/api/v3/", ""},
		{"https://example.com:8443/acme/billing", "GH_HOST=example.com:8443", "https://example.com:8443/api/v3/", "GH_ENTERPRISE_TOKEN"},
		{"ssh://git@example.com:2222/acme/billing", "GH_HOST=example.com", "https://example.com/api/v3/", "GH_ENTERPRISE_TOKEN"},
		{"git@work:acme/billing", "GITHUB_API_URL=https://example.com/api/v3", "https://example.com/api/v3/", "GH_TOKEN"},
	}
	for _, tt := range tests {
		name, value, _ := strings.Cut(tt.setting, "=")
		opts := GitHubOptions{Getenv: func(asked string) string { return map[string]string{name: value}[asked] }}
		site, _ := parseSite(tt.remote)
		repo, ok := slugOf(site)
		api, variables, err := opts.apiFor(site)
		if err != nil || !ok || repo.String() != "acme/billing" || api.String() != tt.api || append(variables, "")[0] != tt.variable {
			t.Errorf("%s: %s at %s, with %v: %v", tt.remote, repo, api, variables, err)
		}
	}
}

func TestTheEnvironmentsTokenDoesNotComeBackThroughGh(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	bin := t.TempDir()
	must(t, bin, os.WriteFile(filepath.Join(bin, "gh"), []byte("#!/bin/sh\necho \"$GH_TOKEN$GH_ENTERPRISE_TOKEN\"\n"), 0o700))
	t.Setenv("PATH", bin)
	t.Setenv("GH_TOKEN", "for-github")
	t.Setenv("GH_ENTERPRISE_TOKEN", "for-work")
	if token, err := (GitHubOptions{Getenv: os.Getenv}).tokenFor(t.Context(), "git.example.com", nil); err == nil {
		t.Errorf("got the token %q", token)
	}
}

func FuzzParseRemote(f *testing.F) {
	f.Add("git@github.com:acme/billing.git")
	f.Add("https://github.com/acme/..")
	f.Fuzz(func(t *testing.T, remote string) {
		site, _ := parseSite(remote)
		if repo, ok := slugOf(site); ok && (strings.ContainsAny(repo.owner+repo.name, "/?#%") || repo.owner == ".." || repo.name == "..") {
			t.Errorf("%q would change the path of a request", repo)
		}
	})
}
