package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

// teamHook writes a git hook into dir, and returns dir.
func teamHook(t *testing.T, dir, name, script string) string {
	t.Helper()
	if err := os.MkdirAll(dir, 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil { //nolint:gosec // a hook must be executable
		t.Fatal(err)
	}
	return dir
}

// teamEverything describes all that a failed exchange must leave as it was.
func teamEverything(s sandbox.Shell) string {
	state, _ := os.ReadFile(filepath.Join(s.Data, "sync", "state.json")) // none before the first sync
	return strings.Join(append(teamContents(s), string(state), s.Git("for-each-ref"), s.Git("status", "--porcelain"), s.Read(".git/config")), "\n")
}

func TestUnreachableRemoteChangesNothing(t *testing.T) {
	long.Only(t)
	t.Parallel()
	serve := func(handler http.HandlerFunc) string {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		return strings.Replace(server.URL, "//", "//ann:hunter2hunter2@", 1)
	}
	for name, c := range map[string]struct{ host, timeout, words string }{
		"missing":  {filepath.Join(t.TempDir(), "nowhere"), "5m", "cannot reach"},
		"hangs up": {serve(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }), "5m", "cannot reach"},
		"wants a password": {serve(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
		}), "5m", "cannot reach"},
		// It answers never, so only the time-out can end these commands.
		"silent": {serve(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), "300ms", "did not answer within 300ms"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.NewRepo(t)
			s.Git("remote", "add", "origin", c.host+"/team.git")
			s.Add("I like tabs", "--scope", "personal")
			before := teamEverything(s)
			for _, args := range [][]string{{"pull"}, {"push"}, {"sync", "--remote", c.host + "/mine.git"}} {
				r := s.Try(append(args, "--timeout", c.timeout)...)
				if r.Status != 2 || !strings.Contains(r.Stderr, c.words) || strings.Count(r.Stderr, "\n") != 2 || strings.Contains(r.Stderr, "hunter2") {
					t.Errorf("%s: %+v", args[0], r)
				}
			}
			if after := teamEverything(s); after != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
		})
	}
}

func TestRejectedPushChangesNothing(t *testing.T) {
	t.Parallel()
	machines, private := teamMachines(t, 1)
	machines[0].Add("From the other machine", "--scope", "personal")
	machines[0].Run("sync")
	s, team := sandbox.NewRepo(t), teamBareRemote(t)
	s.Git("remote", "add", "origin", team)
	s.Add("I like tabs", "--scope", "personal")
	for _, url := range []string{private, team} {
		teamHook(t, filepath.Join(url, "hooks"), "pre-receive", "echo this branch is protected >&2; exit 1")
	}

	everything := func() string {
		return teamEverything(s) + s.Git("-C", team, "for-each-ref") + s.Git("-C", private, "for-each-ref")
	}
	before := everything()
	teamFails(t, s, 2, "this branch is protected", "push")
	teamFails(t, s, 2, "this branch is protected", "sync", "--remote", private)
	teamHook(t, s.Path(".git/hooks"), "pre-push", "echo the tests fail >&2; exit 1")
	teamFails(t, s, 2, "the push to origin/main failed: the tests fail", "push")
	if after := everything(); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}
