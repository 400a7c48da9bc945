package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/ops/pages"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestTheBoardSortsMemoriesOntoTheLadder(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for id, rest := range map[string]string{
		"typed":     "",
		"reworded":  "review_state: published\napproved_hash: 0000000000000000\n",
		"published": "review_state: published\n",
		"rejected":  "review_state: rejected\n",
		"archived":  "status: archived\n",
	} {
		s.Write(".memex/memories/"+id+".yaml", "content: "+id+"\ncreated_at: 2026-01-01\n"+rest)
	}
	s.Git("add", "-A")
	s.Git("commit", "-q", "-m", "Memories")
	s.Run("forget", "archived", "--yes")
	s.Add("captured", "--source", "capture")
	s.Run("propose", s.Add("approved at home", "--scope", "personal"), "--local-approve")
	s.Run("fact", "set", "user", "city", "Lisbon", "--scope", "project")
	base, cookie := serveUI(t, s)

	board := serveDecode[pages.Board](t, serveRequest{Route: "GET /api/board?published=1&draft=-5", Header: cookie}.send(t, base).Body)
	var got []string
	for _, column := range board.Columns {
		line := fmt.Sprint(column.State, " ", column.Total, ":")
		for _, card := range column.Memories {
			line += fmt.Sprintf(" %s (%v)", card.Content, card.Waiting)
		}
		got = append(got, line)
	}
	want := []string{
		"draft 2: approved at home (true) captured (false)",
		"proposed 2: typed (false) reworded (false)",
		"approved 0:",
		"published 1:",
		"rejected 1: rejected (false)",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(board.Uncommitted) != 1 || board.Uncommitted[0].ID != "archived" {
		t.Errorf("%s\nuncommitted: %v", diff, board.Uncommitted)
	}
}

func TestEarlierVersionsSkipBrokenCommitsAndMaskSecrets(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	secret := serveToken(s, "leaked")
	for _, file := range []string{"content: Log in with " + secret + "\n", "", "content: Log in with SSO\n", "content: Log in with SSO\ntags: [auth]\nsupersedes: login\n"} {
		s.Write(".memex/memories/login.yaml", file)
		s.Git("add", "-A")
		s.Git("commit", "-q", "-m", "Change")
	}
	base, cookie := serveUI(t, s)

	body := serveRequest{Route: "GET /api/memories/login/history", Header: cookie}.send(t, base).Body
	changes := serveDecode[pages.Changes](t, body).Changes
	if len(changes) != 1 || string(changes[0].Commit) != s.Git("rev-parse", "HEAD~") || strings.Contains(body, secret[4:]) {
		t.Error(body)
	}
}

func TestThePagesWorkOutsideARepositoryAndBeforeItsFirstCommit(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	id := s.Add("I like tea", "--scope", "personal")
	base, cookie := serveUI(t, s)
	for range 2 {
		for _, page := range []string{"session", "board", "search", "search?q=%22(", "attention", "graph", "stats", "memories/" + id, "memories/" + id + "/history"} {
			if reply := (serveRequest{Route: "GET /api/" + page, Header: cookie}).send(t, base); reply.Status != 200 || strings.Contains(reply.Body, ":null") {
				t.Errorf("%s: %d %s", page, reply.Status, reply.Body)
			}
		}
		s.Git("init", "-q")
	}
}
