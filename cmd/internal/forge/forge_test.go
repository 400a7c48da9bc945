package forge

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

func TestWhichServerARemoteLeadsTo(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ remote, setting, want string }{
		{"gitlab.com", "", "gitlab https://gitlab.com group/sub/shop, named: true"},
		{"codeberg.org", "", "gitea https://codeberg.org sub/shop, named: false"},
		{"gitlab.example.com", "", "gitlab https://gitlab.example.com group/sub/shop, named: false"},
		{"ssh.example.com", "https://gitlab.example.com/group", "gitlab https://gitlab.example.com/group sub/shop, named: true"},
		{"git.example.org", "https://gitlab.example.com", " https://git.example.org sub/shop, named: false"},
		{"github.com", "https://gitlab.example.com", "github https://github.com sub/shop, named: false"},
	} {
		site := gitsync.Site{Scheme: "https", Host: c.remote, Path: "group/sub/shop"}
		h := choose(site, "", c.setting, func(string) string { return "" })
		if got := fmt.Sprintf("%s %s %s, named: %v", h.Kind, h.Server, h.pathOf(site), h.named); got != c.want {
			t.Errorf("%s with %q gives %q, want %q", c.remote, c.setting, got, c.want)
		}
	}
}

// connectTo returns a forge of one kind, for which list answers each request for a page.
func connectTo(t *testing.T, kind settings.Forge, list func(w http.ResponseWriter, page int)) Forge {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page, err := strconv.Atoi(r.URL.Query().Get("page")); err == nil {
			list(w, page)
			return
		}
		_, _ = io.WriteString(w, `{"default_branch": "main"}`)
	}))
	t.Cleanup(server.Close)
	s := storetest.NewRepo(t)
	s.Git("remote", "add", "origin", server.URL+"/acme/shop.git")
	h := Host{Kind: kind, Server: server.URL, Project: "acme/shop", named: true, repo: gitsync.Open(s.Dir)}
	h.getenv = func(name string) string {
		if strings.HasSuffix(name, "_TOKEN") {
			return "token"
		}
		return ""
	}
	forge, err := h.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return forge
}

func TestEveryForgeKeepsTheLimits(t *testing.T) {
	t.Parallel()
	huge := strings.Repeat(" ", mostAnswerBytes) + "[]"
	for _, kind := range []settings.Forge{settings.GitHub, settings.GitLab, settings.Gitea} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			forge := connectTo(t, kind, func(w http.ResponseWriter, _ int) { _, _ = io.WriteString(w, huge) })
			_, err := forge.ReviewComments(t.Context(), time.Time{}, 10)
			if !memex.HasCode(err, memex.CodeLimit) || !strings.Contains(err.Error(), "limit of 32 MiB") {
				t.Errorf("a huge answer gives %v", err)
			}

			forge = connectTo(t, kind, func(w http.ResponseWriter, page int) {
				w.Header().Set("X-Next-Page", strconv.Itoa(page+1))
				w.Header().Set("Link", fmt.Sprintf(`</?page=%d>; rel="next"`, page+1))
				_, _ = io.WriteString(w, "[null]")
			})
			if kind == settings.GitLab { // whose comments come from a bounded number of merge requests
				_, _, err = forge.Merged(t.Context(), "abc")
			} else {
				_, err = forge.ReviewComments(t.Context(), time.Time{}, 10)
			}
			if !memex.HasCode(err, memex.CodeLimit) || !strings.Contains(err.Error(), "limit of 200 pages") {
				t.Errorf("an endless list gives %v", err)
			}
		})
	}
}
