//go:build forge

package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/user"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/memex"
)

const giteaConfig = `RUN_USER = %s
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %s
ROOT_URL = %s/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = %s
SQLITE_TIMEOUT = 20000
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`

// gitea is the real server, on loopback.
type gitea struct {
	t      *testing.T
	url    string
	repo   string
	tokens map[string]string
}

func startGitea(t *testing.T) gitea {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	me, userErr := user.Current()
	if err := errors.Join(err, userErr); err != nil {
		t.Fatal(err)
	}
	g := gitea{t: t, url: "http://" + listener.Addr().String(), tokens: map[string]string{}}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	_ = listener.Close()
	s := sandbox.New(t)
	s = s.With("GITEA_WORK_DIR="+s.Dir, "USER="+me.Username)
	s.Write("custom/conf/app.ini", fmt.Sprintf(giteaConfig, me.Username, port, g.url, s.Path("gitea.db")))
	run := func(args ...string) string {
		r := s.Exec("gitea", args...)
		if r.Status != 0 {
			t.Fatalf("gitea %v: %+v", args, r)
		}
		printed := strings.TrimSpace(r.Stdout)
		return printed[strings.LastIndex(printed, "\n")+1:] // warnings come before the answer
	}
	run("migrate")
	for _, login := range []string{"ann", "bob"} {
		run("admin", "user", "create", "--username", login, "--email", login+"@example.com", "--random-password", "--must-change-password=false")
		g.tokens[login] = run("admin", "user", "generate-access-token", "--username", login, "--scopes", "all", "--raw")
	}
	server := s.Command("gitea", "web")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(server.Process.Kill(), server.Wait()) })
	g.call("ann", http.MethodGet, "/version", nil, nil)
	return g
}

// call tries for a while, since Gitea starts, and learns of a push, in its own time.
func (g gitea) call(login, method, path string, body, answer any) {
	g.t.Helper()
	sent, _ := json.Marshal(body)
	var last any
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		request, _ := http.NewRequestWithContext(g.t.Context(), method, g.url+"/api/v1"+path, bytes.NewReader(sent))
		request.Header = http.Header{"Authorization": {"token " + g.tokens[login]}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		if last = err; err != nil {
			continue
		}
		got, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if last = string(got); response.StatusCode < http.StatusMultipleChoices && (answer == nil || json.Unmarshal(got, answer) == nil) {
			return
		}
	}
	g.t.Fatalf("%s %s: %v", method, path, last)
}

func (g gitea) pull(number int) string { return fmt.Sprintf("/repos/ann/%s/pulls/%d", g.repo, number) }

func (g gitea) user(s sandbox.Shell, login string) (sandbox.Shell, string) {
	s = s.With("OPEN_MEMEX_FORGE=gitea", "OPEN_MEMEX_FORGE_URL="+g.url, "GITEA_TOKEN="+g.tokens[login])
	s.Git("config", "--global", "http.extraHeader", "Authorization: token "+g.tokens[login])
	return s, g.url + "/ann/" + g.repo + ".git"
}

// head waits until the pull request has caught up with its branch.
func (g gitea) head(number int) string {
	var pr struct{ Head struct{ Sha string } }
	await(g.t, func() bool {
		var refs []struct{ Object struct{ Sha string } }
		g.call("bob", http.MethodGet, g.pull(number), nil, &pr)
		g.call("bob", http.MethodGet, fmt.Sprintf("/repos/ann/%s/git/refs/pull/%d", g.repo, number), nil, &refs)
		return refs[0].Object.Sha == pr.Head.Sha
	}, "Gitea to learn of a push")
	return pr.Head.Sha
}

func (g gitea) review(number int, approve bool) {
	event := map[bool]string{true: "APPROVED", false: "REQUEST_CHANGES"}[approve]
	g.call("bob", http.MethodPost, g.pull(number)+"/reviews", map[string]any{"event": event, "body": "Say why", "commit_id": g.head(number)}, nil)
}

func (g gitea) comment(number int, path, body string) {
	comments := []map[string]any{{"path": path, "body": body, "new_position": 1}}
	g.call("bob", http.MethodPost, g.pull(number)+"/reviews", map[string]any{"event": "COMMENT", "comments": comments}, nil)
}

// merge lets Gitea finish its work on the last push first, which would otherwise run beside the merge.
func (g gitea) merge(number int, method string) {
	g.head(number)
	time.Sleep(200 * time.Millisecond) // for its check of the new head to begin
	await(g.t, func() bool {
		var pr struct{ Mergeable bool }
		g.call("bob", http.MethodGet, g.pull(number), nil, &pr)
		return pr.Mergeable
	}, "Gitea to find the pull request mergeable")
	g.call("bob", http.MethodPost, g.pull(number)+"/merge", map[string]any{"Do": method, "delete_branch_after_merge": true}, nil)
	g.call("bob", http.MethodGet, g.pull(number)+"/merge", nil, nil) // 404 until it is recorded
}

func (g gitea) abandon(number int) {
	g.call("bob", http.MethodPatch, g.pull(number), map[string]any{"state": "closed"}, nil)
}

func (g gitea) description(number int) string {
	var pr struct{ Body string }
	g.call("bob", http.MethodGet, g.pull(number), nil, &pr)
	return pr.Body
}

func TestForgeContractWithGitea(t *testing.T) {
	server := startGitea(t)
	forgeContract(t, func(t *testing.T) forgeSite {
		g := server
		g.t, g.repo = t, "shop-"+memex.ContentHash(t.Name())
		// An empty repository has no pull requests until a while after its first push.
		g.call("ann", http.MethodPost, "/user/repos", map[string]any{"name": g.repo, "private": true, "default_branch": "main", "auto_init": true}, nil)
		g.call("ann", http.MethodPut, "/repos/ann/"+g.repo+"/collaborators/bob", map[string]any{"permission": "write"}, nil)
		return g
	})
}
