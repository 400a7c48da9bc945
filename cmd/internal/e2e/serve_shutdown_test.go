//go:build long && unix

package e2e

import (
	"context"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// Each case waits out the server's grace.
func TestShutdownUndoesACommitThatTakesTooLong(t *testing.T) {
	t.Parallel()
	const arguments = `{"ids": ["ID"], "branch": "topic"}`
	var stopping []func()
	for _, c := range []struct {
		path, body   string
		clientLeaves bool
	}{
		{"/api/submit", arguments, false},
		{"/api/submit", arguments, true},
		{"/mcp", serveCall("memory_submit", arguments), false},
		{"/mcp", serveCall("memory_submit", arguments), true},
	} {
		s := sandbox.NewRepo(t)
		body := strings.Replace(c.body, "ID", s.Add("Logs are JSON"), 1)
		reviewHook(t, s, "pre-commit", "touch .git/started; sleep 60")
		server := serveStart(t, s, "serve")
		ctx, leave := context.WithCancel(t.Context())
		defer leave()
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+c.path, strings.NewReader(body))
		serveMust(t, err)
		request.Header = http.Header{
			"Authorization": {"Bearer " + serveToken(s, "agent")},
			"Content-Type":  {"application/json"}, "Accept": {"application/json, text/event-stream"},
		}
		answered := make(chan struct{})
		go func() {
			defer close(answered)
			if response, err := http.DefaultClient.Do(request); err == nil {
				response.Body.Close()
			}
		}()
		for _, err := os.Stat(s.Path(".git/started")); err != nil; _, err = os.Stat(s.Path(".git/started")) {
			select {
			case <-answered:
				t.Fatalf("%+v never reached the hook:\n%s", c, server.log())
			case <-time.After(10 * time.Millisecond):
			}
		}
		if c.clientLeaves {
			leave()
		}
		server.interrupt()
		stopping = append(stopping, func() {
			serveMust(t, server.cmd.Wait())
			if s.Git("branch") != "* main" || s.Git("status", "--porcelain") != "" || reviewCounts(s) != "outbox 1, repo 0, uncommitted 0" {
				t.Errorf("%+v left:\n%s", c, s.Git("status"))
			}
		})
	}
	for _, check := range stopping {
		check()
	}
}
