package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/fakegithub"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

type reviewStatus struct {
	Outbox, Repo, Uncommitted, Elsewhere []struct{ ID string }
}

func reviewCounts(s sandbox.Shell) string {
	var status reviewStatus
	s.JSON(&status, "sync-status")
	return fmt.Sprintf("outbox %d, repo %d, uncommitted %d", len(status.Outbox), len(status.Repo), len(status.Uncommitted))
}

func reviewHook(t *testing.T, s sandbox.Shell, name, script string) {
	t.Helper()
	s.Write(".git/hooks/"+name, "#!/bin/sh\n"+script+"\n")
	if err := os.Chmod(s.Path(".git/hooks/"+name), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestSubmitAndResolveInEveryLayout(t *testing.T) {
	long.Only(t)
	t.Parallel()
	for name, layout := range map[string]func(sandbox.Shell) sandbox.Shell{
		"linked worktree": func(s sandbox.Shell) sandbox.Shell {
			s.Git("worktree", "add", "-q", "-b", "linked", "../linked")
			return s.In("../linked")
		},
		"sparse checkout": func(s sandbox.Shell) sandbox.Shell {
			s.Git("sparse-checkout", "set", "src", ".memex")
			return s.In("src")
		},
		"autocrlf": func(s sandbox.Shell) sandbox.Shell {
			s.Git("config", "core.autocrlf", "true")
			s.Git("config", "core.safecrlf", "true")
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := layout(sandbox.NewRepo(t))
			id := s.Add("Logs are JSON,\none event a line", "--tag", "db,old")
			s.Run("submit", id, "--branch", "left")
			s.Git("branch", "right")
			s.Run("edit", id, "--tag", "db")
			s.Run("submit", id)
			s.Git("switch", "-q", "right")
			s.Run("edit", id, "--tag", "db,old,ci")
			s.Run("submit", id)

			if r := s.Exec("git", "rebase", "left"); r.Status != 1 {
				t.Fatalf("no conflict: %+v", r)
			}
			s.Run("resolve", id)
			s.Git("-c", "core.editor=true", "rebase", "--continue")
			file := s.Git("show", "right:.memex/memories/"+id+".yaml")
			if !strings.Contains(file, "  Logs are JSON,\n  one event a line\ntags:\n  - db\n  - ci\nsource") {
				t.Errorf("committed:\n%q", file)
			}
			if got := reviewCounts(s); got != "outbox 0, repo 1, uncommitted 0" {
				t.Error(got)
			}
		})
	}
}

func TestSubmitAndResolveOutsideTheSparseCone(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	hidden := s.Add("Times are UTC", "--tag", "a")
	s.Run("submit", hidden)
	for _, branch := range []string{"left", "right"} {
		s.Git("switch", "-q", "-c", branch, "main")
		s.Run("edit", hidden, "--tag", "a,"+branch)
		s.Run("submit", hidden)
	}
	s.Git("sparse-checkout", "set", "--sparse-index", "src")

	id := s.Add("Logs are JSON")
	if r := s.Try("submit", id); r.Status != 0 || !strings.Contains(r.Stderr, "git sparse-checkout add .memex") {
		t.Fatalf("%+v", r)
	}
	s.Exec("git", "merge", "left")
	s.Run("resolve", hidden)
	s.Git("commit", "-q", "--no-edit")
	if found := s.Git("grep", "-h", "-e", "JSON", "-e", "- left", "-e", "- right", "HEAD"); strings.Count(found, "\n") != 2 {
		t.Errorf("HEAD holds:\n%s", found)
	}
}

// A hook kills open-memex before or after git has made the commit.
func TestSubmitFinishesAfterACrash(t *testing.T) {
	long.Only(t)
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the hook needs kill")
	}
	for hook, status := range map[string]string{"pre-commit": "1", "post-commit": "0"} {
		t.Run(hook, func(t *testing.T) {
			t.Parallel()
			s := sandbox.NewRepo(t)
			old := s.Add("Retries stop after three tries")
			s.Run("submit", old)
			s.Run("supersede", old, "Retries stop after five tries")
			s.Add("Logs are JSON")

			// Git outlives the crash, and holds our pipe on descriptor 3 until it has finished too.
			reviewHook(t, s, hook, `kill -9 "$VICTIM"; exit `+status)
			if r := s.Exec("sh", "-c", `exec env VICTIM=$$ open-memex submit --all --branch topic 3>&1`); r.Status != -1 {
				t.Fatalf("no crash: %+v", r)
			}
			if len(s.FilesHolding(filepath.Join(s.Data, "memories"), "content")) != 2 {
				t.Error("a draft is lost")
			}
			reviewHook(t, s, hook, "")
			s.Run("submit", "--all", "--branch", "topic")
			if got := reviewCounts(s); got != "outbox 0, repo 3, uncommitted 0" || s.Git("rev-list", "--count", "main..topic") != "1" {
				t.Error(got, s.Git("log", "--stat"))
			}
			if left := s.FilesHolding(filepath.Join(s.Data, "memories"), "content"); len(left) > 0 {
				t.Errorf("still in the outbox: %v", left)
			}
		})
	}
}

func TestAnInterruptedSubmitLeavesEverythingAsItWas(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the hook needs kill")
	}
	for name, sig := range map[string]os.Signal{"TERM": syscall.SIGTERM, "HUP": syscall.SIGHUP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if signal.Ignored(sig) {
				t.Skip("the signal is ignored, as under nohup")
			}
			s := sandbox.NewRepo(t)
			s.Add("Logs are JSON")
			reviewHook(t, s, "pre-commit", "kill -"+name+` "$VICTIM"; sleep 60`)
			r := s.Exec("sh", "-c", `exec env VICTIM=$$ open-memex submit --all --branch topic`)
			if r.Status != 2 || s.Git("branch") != "* main" || s.Git("status", "--porcelain") != "" {
				t.Errorf("%+v\n%s", r, s.Git("status"))
			}
			if got := reviewCounts(s); got != "outbox 1, repo 0, uncommitted 0" {
				t.Error(got)
			}
		})
	}
}

func TestParallelSubmitsAllLand(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	var group sync.WaitGroup
	for _, text := range []string{"Logs are JSON", "Times are UTC", "Ids are ULIDs", "Builds are static"} {
		id := s.Add(text)
		group.Go(func() {
			if r := s.Try("submit", id); r.Status != 0 {
				t.Errorf("%+v", r)
			}
		})
	}
	group.Wait()
	if got := reviewCounts(s); got != "outbox 0, repo 4, uncommitted 0" {
		t.Error(got)
	}
}

// The client ends its session at the first line that is not JSON-RPC, and a
// hook that had our standard input would wait on it for ever.
func TestHooksDoNotDisturbTheServersStreams(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write(".memex/memories/broken.yaml", "tags: [")
	for _, hook := range []string{"pre-commit", "post-commit", "post-checkout"} {
		reviewHook(t, s, hook, "echo noise; echo noise >&2; cat >/dev/null; echo "+hook+" >>.git/ran")
	}
	agent := s.MCP()
	id := sandbox.FirstID(agent.Call("memory_add", sandbox.Args{"content": "Logs are JSON"}))
	agent.Call("memory_submit", sandbox.Args{"ids": []string{id}, "branch": "topic"})
	if reply := agent.Call("memory_status", nil); !strings.Contains(reply, "Repository: 1 proposed") || !strings.Contains(reply, "broken.yaml") {
		t.Error(reply)
	}
	if ran := s.Read(".git/ran"); ran != "post-checkout\npre-commit\npost-commit\n" {
		t.Errorf("hooks that ran: %q", ran)
	}
}

func TestReviewWithoutGit(t *testing.T) {
	t.Parallel()
	program, err := exec.LookPath("open-memex")
	if err != nil {
		t.Fatal(err)
	}
	s := sandbox.NewRepo(t).With("PATH=" + filepath.Dir(program))
	id := s.Add("Logs are JSON")
	for _, args := range [][]string{{"submit", id}, {"sync-status"}} {
		if r := s.Try(args...); r.Status != 2 || strings.Count(r.Stderr, "\n") != 2 || !strings.Contains(r.Stderr, "hint: install git") {
			t.Errorf("%s: %+v", args[0], r)
		}
	}
	if _, err := os.Stat(s.Path(".memex")); err == nil {
		t.Error("something was written")
	}
}

func TestDriverWithoutItsBinaryMergesAsText(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Run("init", "--git", "--yes")
	command := s.Git("config", "merge.open-memex.driver")
	s.Git("config", "merge.open-memex.driver", strings.ReplaceAll(command, "open-memex", "uninstalled"))
	id := s.Add("Logs are text")
	s.Run("submit", id)
	for _, branch := range []string{"left", "right"} {
		s.Git("switch", "-q", "-c", branch, "main")
		s.Run("edit", id, "Logs are "+branch)
		s.Run("submit", id)
	}
	r := s.Exec("git", "merge", "left")
	if file := s.Read(".memex/memories/" + id + ".yaml"); r.Status != 1 || !strings.Contains(file, "<<<<<<< ours\n  Logs are right\n") || !strings.Contains(file, "Logs are left") {
		t.Errorf("%+v\n%s", r, file)
	}
}

func TestLargePullRequests(t *testing.T) {
	long.Only(t)
	t.Parallel()
	s := sandbox.New(t)
	hub, err := fakegithub.Start(s.Path("../github"), s.Env)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	defer hub.Close()
	s = s.With(hub.Env()...)
	s.Git("clone", "-q", hub.Remote(fakegithub.Owner), ".")
	s.Git("switch", "-q", "-c", "topic")
	for i := range 250 {
		s.Write(fmt.Sprintf(".memex/memories/m%03d.yaml", i), fmt.Sprintf("content: Memory %d\n", i))
	}
	s.Git("add", "-A")
	s.Git("commit", "-q", "-m", "Many")
	s.Git("push", "-q", "origin", "topic")
	number, err := hub.Open("topic", "main")
	must(err)
	must(hub.Review(number, "bob", "APPROVED", ""))
	must(hub.Merge(number, "squash", "mia"))

	// This clone has never had the branch, and still needs no request for each file.
	other := s.In("../other")
	other.Git("clone", "-q", "--no-local", hub.Remote(fakegithub.Owner), ".")
	var status struct{ Changed []string }
	other.JSON(&status, "pr-status", "--apply")
	if requests := hub.Requests(); len(status.Changed) != 250 || len(requests) > 12 {
		t.Errorf("%d memories changed, after these requests:\n%s", len(status.Changed), strings.Join(requests, "\n"))
	}
	if approved := other.FilesHolding(".memex", "review_state: published\napproved_by: bob"); len(approved) != 250 {
		t.Errorf("%d are published with their approver", len(approved))
	}

	// Past 3,000 files GitHub stops listing, and we say so.
	var stream strings.Builder
	stream.WriteString("commit refs/heads/huge\ncommitter A <a@example.com> 0 +0000\ndata 0\nfrom refs/heads/main\nM 644 inline a\ndata 0\n")
	for i := range 3001 {
		fmt.Fprintf(&stream, "C a f/%d\n", i)
	}
	other.Input(stream.String()).Git("fast-import", "--quiet")
	other.Git("push", "-q", "origin", "huge")
	number, err = hub.Open("huge", "main")
	must(err)
	if r := other.Try("pr-status", "--pr", fmt.Sprint(number)); !strings.Contains(r.Stderr, "so at least 2 were not looked at") {
		t.Errorf("%+v", r)
	}
}
