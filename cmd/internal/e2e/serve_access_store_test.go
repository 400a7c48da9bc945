package e2e

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/memex"
)

// accessStore is a served store in which every text names its place.
type accessStore struct {
	shell          sandbox.Shell
	url            string
	valid, invalid map[string]string
	// revisions are those of the fact slots.
	revisions map[memex.Scope]string
	// files are the work tree and the data directory as each probe must find them.
	files map[string]string
}

func accessMarker(at memex.Location) string { return "in" + string(at) + "only" }

// accessShown returns the places whose text a reply holds.
func accessShown(reply serveReply) (places []memex.Location) {
	for _, at := range []memex.Location{memex.InRepo, memex.InOutbox, memex.InPersonal} {
		if strings.Contains(reply.Body, accessMarker(at)) {
			places = append(places, at)
		}
	}
	return places
}

func newAccessStore(t *testing.T, merging bool) accessStore {
	t.Helper()
	s, hub := cloneOfGitHub(t)
	s.Git("switch", "-q", "-c", "topic")
	store := accessStore{shell: s, revisions: map[memex.Scope]string{}, valid: map[string]string{}}
	store.fill()

	// A merged pull request, so that pr-status has something to apply.
	s.Git("add", "-A")
	s.Git("commit", "-q", "-m", "Memories")
	s.Git("push", "-q", "origin", "topic")
	number, err := hub.Open("topic", "main")
	serveMust(t, cmp.Or(err, hub.Merge(number, "squash", "mia")))
	if merging {
		serveConflict(s, "repo-merged", "content: a\ntags: [x]\n", "content: a\ntags: [x, ours]\n", "content: a\ntags: [x, theirs]\n")
	}

	for _, token := range accessTokens() {
		store.valid[token.name] = serveToken(s, append(token.flags, token.name)...)
	}
	revoked := serveToken(s, "revoked")
	store.invalid = map[string]string{"no": "", "a wrong": "omx_" + strings.Repeat("A", 52), "a revoked": revoked}
	store.url = serveStart(t, s, "serve", "--tools", "all").URL
	// The token to be revoked opens the session that all the others then name.
	for _, event := range []string{`"start"`, `"prompt","text":"Why do zebra stripes differ?"`, `"answer","text":"Nobody knows."`} {
		reply := serveRequest{Route: "POST /hook", Token: revoked, Body: `{"session_id":"shared","event":` + event + `}`}.send(t, store.url)
		if strings.Contains(reply.Body, `"error"`) {
			t.Fatal(reply.Body)
		}
	}
	s.Run("token", "revoke", "revoked")
	store.files = store.read(t)
	return store
}

func (store accessStore) fill() {
	s := store.shell
	var where map[memex.Location]any
	s.JSON(&where, "where")
	for _, at := range []memex.Location{memex.InRepo, memex.InOutbox, memex.InPersonal} {
		write := func(id, rest string) {
			marker := accessMarker(at)
			s.Write(fmt.Sprintf("%s/%s-%s.yaml", where[at], at, id), fmt.Sprintf("content: Zebra stripes, %s, %s\ntags: [%[1]s]\n%[3]s", marker, id, rest))
		}
		write("0", "status: superseded\n")
		write("1", fmt.Sprintf("supersedes: %s-0\nlinks: [{type: supports, to: %[1]s-2}]\n", at))
		write("2", "")
		write("shortened", "")
		s.Run("stale", "flag", string(at)+"-1", "--reason", accessMarker(at))
		if at != memex.InRepo {
			var set struct{ Result struct{ Revision string } }
			s.JSON(&set, "fact", "set", "zebra", "mood", accessMarker(at), "--scope", string(at.Scope()))
			store.revisions[at.Scope()] = set.Result.Revision
		}
	}
}

// serveConflict leaves the work tree in a merge in which one memory is in conflict.
func serveConflict(s sandbox.Shell, id, base, ours, theirs string) {
	commit := func(text string) {
		s.Write(".memex/memories/"+id+".yaml", text)
		s.Git("add", "-A")
		s.Git("commit", "-q", "-m", "Change "+id)
	}
	commit(base)
	s.Git("switch", "-q", "-c", "colleague")
	commit(theirs)
	s.Git("switch", "-q", "-")
	commit(ours)
	s.Exec("git", "merge", "colleague")
}

func (store accessStore) request(p accessProbe) serveRequest {
	request := serveRequest{Route: p.route, Body: p.body}
	if p.isTool() {
		request = serveRequest{Route: "POST /mcp", Body: serveCall(p.route, p.body)}
	}
	if len(p.places) == 1 {
		at := p.places[0]
		fill := strings.NewReplacer("PLACE", string(at), "SCOPE", string(at.Scope()), "REVISION", store.revisions[at.Scope()]).Replace
		request.Route, request.Body = fill(request.Route), fill(request.Body)
	}
	return request
}

// read leaves out caches and what only grows.
func (store accessStore) read(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, root := range []string{store.shell.Dir, store.shell.Data} {
		serveMust(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			switch entry.Name() {
			case "index", "cache", "objects", "logs", "hooks", "tokens":
				if entry.IsDir() {
					return fs.SkipDir
				}
			}
			if entry.IsDir() {
				return nil
			}
			data, err := os.ReadFile(path)
			files[path] = string(data)
			return err
		}))
	}
	return files
}

// reset undoes what a request did, and returns a changed file of each place.
// A file of none, such as a session's log, is under "".
func (store accessStore) reset(t *testing.T) map[memex.Location]string {
	t.Helper()
	changed, now := map[memex.Location]string{}, store.read(t)
	note := func(path string) {
		name := filepath.ToSlash(strings.TrimPrefix(path, store.shell.Root))
		switch {
		case strings.HasSuffix(name, "/.git/index"), strings.HasSuffix(name, "lock"), strings.Contains(name, "/locks/"): // they hold no data
		case strings.HasPrefix(name, "/work/"):
			changed[memex.InRepo] = name
		case strings.Contains(name, "/namespaces/"), strings.Contains(name, "/sessions/"):
			changed[""] = name
		case strings.Contains(name, "/personal/"):
			changed[memex.InPersonal] = name
		default:
			changed[memex.InOutbox] = name
		}
	}
	for path := range now {
		if _, was := store.files[path]; !was {
			note(path)
			serveMust(t, os.Remove(path))
		}
	}
	for path, want := range store.files {
		if got, is := now[path]; !is || got != want {
			note(path)
			store.shell.Write(path, want)
		}
	}
	return changed
}
