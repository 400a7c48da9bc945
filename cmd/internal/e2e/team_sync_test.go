package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	syncop "github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// teamMachines returns one user's machines, each set up to sync with the returned remote.
func teamMachines(t *testing.T, n int) ([]sandbox.Shell, string) {
	t.Helper()
	machines := make([]sandbox.Shell, n)
	url := teamBareRemote(t)
	for i := range machines {
		machines[i] = sandbox.New(t)
		machines[i].Run("sync", "--remote", url)
	}
	return machines, url
}

func teamBareRemote(t *testing.T) string {
	t.Helper()
	host := sandbox.New(t)
	host.Git("init", "-q", "--bare")
	return host.Dir
}

func teamPersonal(s sandbox.Shell, id string) string {
	return filepath.Join(s.Data, "memories", "personal", id+".yaml")
}

func teamReplace(s sandbox.Shell, path, old, replacement string) {
	s.Write(path, strings.Replace(s.Read(path), old, replacement, 1))
}

// teamFails runs a command that must exit with status and say words.
func teamFails(t *testing.T, s sandbox.Shell, status int, words string, args ...string) {
	t.Helper()
	if r := s.Try(args...); r.Status != status || !strings.Contains(r.Stdout+r.Stderr, words) {
		t.Fatalf("%q: want exit %d and %q, got %+v", args, status, words, r)
	}
}

func teamContents(s sandbox.Shell) []string {
	var list struct{ Memories []struct{ Content string } }
	s.JSON(&list, "list", "--scope", "personal", "--include", "all", "--limit", "100")
	var contents []string
	for _, m := range list.Memories {
		contents = append(contents, m.Content)
	}
	slices.Sort(contents)
	return contents
}

func teamWant(t *testing.T, s sandbox.Shell, contents ...string) {
	t.Helper()
	if got := teamContents(s); !slices.Equal(got, contents) {
		t.Fatalf("the store holds %q, want %q", got, contents)
	}
}

func TestSyncMergesByFieldAndCarriesForgetting(t *testing.T) {
	t.Parallel()
	machines, url := teamMachines(t, 2)
	laptop, desktop := machines[0], machines[1]
	tabs, cat := laptop.Add("I like tabs", "--scope", "personal"), laptop.Add("My cat is Zanzibar", "--scope", "personal")
	laptop.Add("A project draft")
	laptop.Run("sync")
	var synced syncop.Synced
	if desktop.JSON(&synced, "sync"); len(synced.Received.Arrived) != 2 || synced.Sent.Len() != 0 {
		t.Fatalf("%+v", synced)
	}

	teamReplace(laptop, teamPersonal(laptop, tabs), "I like tabs", "I like wide tabs")
	laptop.Run("forget", cat)
	desktop.Run("status", tabs, "deprecated")
	for _, s := range []sandbox.Shell{laptop, desktop, laptop} {
		s.Run("sync")
	}
	for _, s := range machines {
		teamWant(t, s, "I like wide tabs")
		if file := s.Read(teamPersonal(s, tabs)); !strings.Contains(file, "status: deprecated") {
			t.Errorf("the status was lost:\n%s", file)
		}
		if left := s.FilesHolding(s.Data, "Zanzibar"); len(left) > 0 {
			t.Errorf("forgotten, but still in %v", left)
		}
	}
	tip := laptop.Git("-C", url, "rev-parse", "HEAD")
	if laptop.JSON(&synced, "sync"); synced.Sent.Len()+synced.Received.Len() > 0 || laptop.Git("-C", url, "rev-parse", "HEAD") != tip {
		t.Errorf("a sync with nothing to do did %+v", synced)
	}
	if files := laptop.Git("-C", url, "ls-tree", "-r", "--name-only", "HEAD"); files != "personal/"+tabs+".yaml" {
		t.Errorf("the remote holds %q", files)
	}
}

func TestSyncConflictLosesNothingAndIsResolved(t *testing.T) {
	t.Parallel()
	machines, _ := teamMachines(t, 2)
	laptop, desktop := machines[0], machines[1]
	editor, shell := laptop.Add("Editor: ed", "--scope", "personal"), laptop.Add("Shell: sh", "--scope", "personal")
	laptop.Run("sync")
	desktop.Run("sync")

	teamReplace(laptop, teamPersonal(laptop, editor), ": ed", ": vim")
	laptop.Run("forget", shell)
	laptop.Run("sync")
	teamReplace(desktop, teamPersonal(desktop, editor), ": ed", ": emacs")
	teamReplace(desktop, teamPersonal(desktop, shell), ": sh", ": zsh")
	desktop.Add("Pager: less", "--scope", "personal")
	for range 2 { // it stands until it is settled, and holds up nothing else
		teamFails(t, desktop, 3, "open-memex resolve "+editor, "sync")
		laptop.Run("sync")
		teamWant(t, desktop, "Editor: emacs", "Pager: less", "Shell: zsh")
		teamWant(t, laptop, "Editor: vim", "Pager: less")
	}

	teamFails(t, desktop, 3, "Editor: vim", "resolve", editor)
	desktop.Run("resolve", editor, "--take", "content=ours")
	desktop.Run("resolve", shell, "--take", "file=theirs")
	desktop.Run("sync")
	laptop.Run("sync")
	for _, s := range machines {
		teamWant(t, s, "Editor: emacs", "Pager: less")
		if left := s.FilesHolding(filepath.Join(s.Data, "sync"), "Editor"); len(left) > 0 {
			t.Errorf("the conflict left %v", left)
		}
	}
}

func TestSyncFactSlots(t *testing.T) {
	t.Parallel()
	machines, _ := teamMachines(t, 2)
	for i, city := range []string{"Lisbon", "Zagreb"} {
		machines[i].Input(fmt.Sprintf(`{"entity": "user", "attribute": "city", "value": %[1]q, "kind": "fact", "operation": "assert",
			"source": {"id": "m%[2]d", "text": "I live in %[1]s", "occurred_at_ms": %[3]d}}`, city, i, time.Now().UnixMilli()-1000)).Run("fact", "apply", "-")
	}
	machines[0].Run("sync")
	teamFails(t, machines[1], 3, "fact inspect user city", "sync")
	teamFails(t, machines[0], 3, "fact inspect user city", "sync")

	inspected := machines[0].Try("--json", "fact", "inspect", "user", "city").Stdout
	var slot struct{ Result struct{ Revision string } }
	if err := json.Unmarshal([]byte(inspected), &slot); err != nil || !strings.Contains(inspected, "Lisbon") || !strings.Contains(inspected, "Zagreb") {
		t.Fatalf("%v: %s", err, inspected)
	}
	machines[0].Run("fact", "forget", "user", "city", "--revision", slot.Result.Revision)
	for _, s := range machines {
		s.Run("sync")
		if left := s.FilesHolding(s.Data, "Zagreb"); len(left) > 0 {
			t.Errorf("forgotten, but still in %v", left)
		}
	}
}

func TestSyncRetriesWhenAnotherMachineWasFaster(t *testing.T) {
	t.Parallel()
	machines, _ := teamMachines(t, 2)
	slow, fast := machines[0], machines[1]
	slow.Add("slow", "--scope", "personal")
	edited := fast.Add("fast", "--scope", "personal")
	fast.Run("sync")
	slow.Run("sync")
	fast.Run("status", edited, "deprecated")
	slow.Add("slower", "--scope", "personal")

	// Between slow's fetch and its push, fast syncs.
	hook := fmt.Sprintf("rm \"$0\"; cd /; env -u GIT_DIR HOME='%s' OPEN_MEMEX_HOME='%s' open-memex sync", fast.Home, fast.Data)
	slow.Git("config", "--global", "core.hooksPath", teamHook(t, slow.Path("hooks"), "pre-push", hook))
	var synced syncop.Synced
	if slow.JSON(&synced, "sync"); len(synced.Received.Changed) != 1 || len(synced.Sent.Arrived) != 1 {
		t.Fatalf("%+v", synced)
	}
	fast.Run("sync")
	teamWant(t, fast, "fast", "slow", "slower")
}

func TestSyncKeepsWhatIsSavedMeanwhile(t *testing.T) {
	t.Parallel()
	machines, _ := teamMachines(t, 2)
	laptop, desktop := machines[0], machines[1]
	id := laptop.Add("one", "--scope", "personal")
	laptop.Run("sync")
	desktop.Run("sync")
	teamReplace(laptop, teamPersonal(laptop, id), "  one", "  uno")
	laptop.Run("sync")

	desktop.Add("two", "--scope", "personal")
	desktop.Git("config", "--global", "core.hooksPath", teamHook(t, desktop.Path("hooks"), "pre-push", `rm "$0"; open-memex status `+id+" deprecated"))
	teamFails(t, desktop, 0, "changed here during the sync", "sync")
	desktop.Run("sync")
	if file := desktop.Read(teamPersonal(desktop, id)); !strings.Contains(file, "uno") || !strings.Contains(file, "deprecated") {
		t.Errorf("a change was lost:\n%s", file)
	}
}

func TestSyncFromManyMachinesAtOnce(t *testing.T) {
	t.Parallel()
	machines, _ := teamMachines(t, 4)
	var group sync.WaitGroup
	for i, s := range machines {
		s.Add(fmt.Sprint("machine ", i), "--scope", "personal")
		group.Go(func() {
			if r := s.Try("sync"); r.Status != 0 {
				t.Errorf("%+v", r)
			}
		})
	}
	group.Wait()
	for _, s := range machines {
		s.Run("sync")
		teamWant(t, s, "machine 0", "machine 1", "machine 2", "machine 3")
	}
}

func TestSyncNeverTakesDamageForForgetting(t *testing.T) {
	t.Parallel()
	machines, url := teamMachines(t, 2)
	laptop, desktop := machines[0], machines[1]
	id := laptop.Add("one", "--scope", "personal")
	laptop.Run("sync")
	early := laptop.Git("-C", url, "rev-parse", "HEAD")
	laptop.Add("two", "--scope", "personal")
	laptop.Run("sync")

	laptop.Git("-C", url, "update-ref", "HEAD", early) // restored from a backup
	teamFails(t, laptop, 0, "lacks the history", "sync")
	teamWant(t, laptop, "one", "two")

	if err := os.RemoveAll(filepath.Join(laptop.Data, "memories")); err != nil {
		t.Fatal(err)
	}
	laptop.Run("sync")
	teamWant(t, laptop, "one", "two")

	laptop.Write(teamPersonal(laptop, id), "tags: [")
	laptop.Write(teamPersonal(laptop, "typed"), "content: log in at https://ann:hunter2hunter2@db.example.com\n")
	teamFails(t, laptop, 0, "not synced: it holds a secret", "sync")
	desktop.Run("sync")
	teamWant(t, desktop, "one", "two")
	if got := laptop.Read(teamPersonal(laptop, id)); got != "tags: [" {
		t.Errorf("a broken file was rewritten to %q", got)
	}

	// Each namespace is a store of its own, on the remote too.
	desktop.Run("--namespace", "work", "sync", "--remote", url)
	teamWant(t, desktop.With("OPEN_MEMEX_NAMESPACE=work"))
}

func TestSyncForgetsNothingForAReplacedFolder(t *testing.T) {
	t.Parallel()
	machines, _ := teamMachines(t, 2)
	laptop, desktop := machines[0], machines[1]
	folder, backup := filepath.Dir(teamPersonal(laptop, "any")), t.TempDir()
	laptop.Add("one", "--scope", "personal")
	laptop.Run("sync")
	if err := os.CopyFS(backup, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	laptop.Add("two", "--scope", "personal")
	laptop.Run("sync")

	if err := errors.Join(os.RemoveAll(folder), os.CopyFS(folder, os.DirFS(backup))); err != nil {
		t.Fatal(err)
	}
	teamFails(t, laptop, 0, "removed or replaced", "sync")
	teamWant(t, laptop, "one", "two")

	// An agent saves something before the next sync, so the folder is there again.
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	id := laptop.Add("three", "--scope", "personal")
	laptop.Run("sync")
	desktop.Run("sync")
	teamWant(t, desktop, "one", "three", "two")

	laptop.Run("forget", id, "--yes")
	laptop.Run("sync")
	desktop.Run("sync")
	teamWant(t, desktop, "one", "two")
}

func TestSyncRefusesAProjectsRemote(t *testing.T) {
	t.Parallel()
	s, url := sandbox.NewRepo(t), teamBareRemote(t)
	s.Add("I like tabs", "--scope", "personal")
	s.Git("remote", "add", "origin", url)
	teamFails(t, s, 1, "no remote yet", "sync")
	for _, typed := range []string{url, "file://" + filepath.ToSlash(url) + "/", "origin", "."} {
		teamFails(t, s, 2, "project's own remote", "sync", "--remote", typed)
	}
	s.Write("main.go", "package main\n")
	s.Git("add", ".")
	s.Git("commit", "-qm", "Code")
	s.Git("push", "-q", "origin", "main")
	teamFails(t, s.In(s.Home), 2, `holds "main.go"`, "sync", "--remote", url)
	teamFails(t, s, 1, "no remote yet", "sync")
}
