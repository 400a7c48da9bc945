package e2e

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// recordedAt is the folder in which testdata/compat/store was made.
const recordedAt = "/tmp/ann"

// releasedStore unpacks a data directory, a repository and a sync remote that
// the first release wrote. testdata/compat/store/record.sh tells what they hold.
func releasedStore(t *testing.T) sandbox.Shell {
	t.Helper()
	s := sandbox.New(t)
	archive, err := zip.OpenReader(sandbox.Testdata("compat", "store", "store.zip"))
	serveMust(t, err)
	defer func() { _ = archive.Close() }()
	moved := movedTo(s.Root)
	for _, file := range archive.File {
		path := filepath.Join(s.Root, moved.Replace(file.Name))
		if file.FileInfo().IsDir() {
			serveMust(t, os.MkdirAll(path, 0o700))
			continue
		}
		data, err := fs.ReadFile(archive, file.Name)
		serveMust(t, err)
		if utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
			data = bytes.ReplaceAll(data, []byte(recordedAt), []byte(filepath.ToSlash(s.Root)))
		}
		s.Write(path, string(data))
	}
	return s
}

// movedTo gives the files that are named after a path the names that the
// release would have given them under root.
func movedTo(root string) *strings.Replacer {
	hash := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:16] }
	var names []string
	for _, seed := range []string{"both\x00%s/work\x00open", "both\x00%s/work\x00ended", "%s/work/.memex/memories", "%s/work/.mcp.json"} {
		for _, before := range []string{"/", "repo-", ".json-"} {
			names = append(names, before+hash(fmt.Sprintf(seed, recordedAt)), before+hash(filepath.FromSlash(fmt.Sprintf(seed, root))))
		}
	}
	return strings.NewReplacer(names...)
}

func TestCompatReleasedStoreAnswersAsItDid(t *testing.T) {
	t.Parallel()
	s := releasedStore(t)
	answers, err := txtar.ParseFile(sandbox.Testdata("compat", "store", "answers.txtar"))
	serveMust(t, err)
	before := s.Git("status", "--porcelain")
	for _, answer := range answers.Files {
		want := serveDecode[any](t, strings.ReplaceAll(string(answer.Data), recordedAt, filepath.ToSlash(s.Root)))
		r := s.Try(append(strings.Fields(answer.Name), "--json")...)
		got := serveDecode[map[string]any](t, r.Stdout)
		if warnings, _ := got["warnings"].([]any); len(warnings) > 0 {
			t.Errorf("%s warns: %v", answer.Name, warnings)
		}
		if diff := cmp.Diff(want, only(got, want)); diff != "" {
			t.Errorf("%s: %s", answer.Name, diff)
		}
	}
	if after := s.Git("status", "--porcelain"); after != before {
		t.Errorf("reading changed the work tree:\n%s", after)
	}
}

func TestCompatReleasedStoreGoesOnWorking(t *testing.T) {
	t.Parallel()
	holds := func(t *testing.T, text, want string) {
		t.Helper()
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	idOf := func(s sandbox.Shell, word string) string {
		var found struct{ Memories []struct{ ID string } }
		s.JSON(&found, "search", word)
		return found.Memories[0].ID
	}
	for name, try := range map[string]func(*testing.T, sandbox.Shell){
		"indexes answer, and keep nothing that is forgotten": func(t *testing.T, s sandbox.Shell) {
			holds(t, s.Run("search", "cents"), "Amounts are integer cents")
			holds(t, s.Run("search", "editor"), "My editor is helix")
			s.Run("forget", idOf(s, "gaps"), "--yes")
			if left := s.FilesHolding(s.Data+"/index", "without gaps"); len(left) > 0 {
				t.Errorf("the text is still in %v", left)
			}
		},
		"confirmations count": func(t *testing.T, s sandbox.Shell) {
			// Of memories that are equally old, the confirmed ones have faded less.
			salience := func(id string) float64 {
				var memory struct {
					Path     string
					Salience float64
				}
				s.JSON(&memory, "get", id)
				s.Write(memory.Path, strings.ReplaceAll(s.Read(memory.Path), "_at: 2026-", "_at: 2000-"))
				s.JSON(&memory, "get", id)
				return memory.Salience
			}
			unconfirmed := salience(idOf(s, "cents"))
			for _, word := range []string{"Sundays", "editor"} {
				if got := salience(idOf(s, word)); got <= unconfirmed {
					t.Errorf("%s has salience %v, and an unconfirmed memory %v", word, got, unconfirmed)
				}
			}
		},
		"a submitted copy outlives its branch": func(t *testing.T, s sandbox.Shell) {
			s.Git("branch", "-D", "memory/refunds")
			holds(t, s.Run("sync-status", "--json"), "Refunds go through the ledger")
		},
		"an open session ends in a digest": func(t *testing.T, s sandbox.Shell) {
			s.Input(`{"event": "end", "session_id": "open"}`).Run("hook", "opencode")
			holds(t, s.Run("list", "--type", "digest", "--json"), "dunning mail")
		},
		"a resumed session gets its brief": func(t *testing.T, s sandbox.Shell) {
			s.Add("Newer than the brief", "--type", "constraint")
			brief := s.Input(`{"event": "start", "session_id": "ended"}`).Run("hook", "opencode")
			holds(t, brief, "Amounts are integer cents")
			if strings.Contains(brief, "Newer than the brief") {
				t.Errorf("the brief was made anew: %s", brief)
			}
		},
		"a sync conflict is settled and sent": func(t *testing.T, s sandbox.Shell) {
			s.Run("resolve", "--all", "--take", "content=ours")
			s.Run("sync")
			holds(t, s.Git("-C", "../private.git", "grep", "editor", "main"), "My editor is helix")
		},
		"a token keeps its limits": func(t *testing.T, s sandbox.Shell) {
			url := serveStart(t, s, "serve").URL
			token := strings.TrimSpace(s.Read("../ci.key"))
			holds(t, serveRequest{Route: "GET /api/search?q=cents", Token: token}.send(t, url).Body, "integer")
			write := serveRequest{Route: "POST /api/add", Body: `{"content": "New"}`, Token: token}
			if reply := write.send(t, url); reply.Status != http.StatusForbidden {
				t.Errorf("a read-only token got %d %s", reply.Status, reply.Body)
			}
		},
		"uninstall restores a backup": func(t *testing.T, s sandbox.Shell) {
			s.Run("uninstall", "--client", "claude", "--yes")
			if left := s.Git("status", "--porcelain"); left != "" {
				t.Errorf("left behind:\n%s", left)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			try(t, releasedStore(t))
		})
	}
}
