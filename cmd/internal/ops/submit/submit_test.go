package submit_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func draft(s *storetest.Store, text string) string {
	return string(storetest.Run(s, memories.Add, memories.AddRequest{Content: text}).ID)
}

func commit(s *storetest.Store, ids ...string) submit.Submitted {
	return storetest.Run(s, submit.Submit, submit.Request{IDs: ids})
}

func TestSubmitRewritesUTF16(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	utf16 := strings.Join(strings.Split("content: Logs are JSON\n", ""), "\x00") + "\x00"
	s.Write(".memex/memories/committed.yaml", "\xff\xfe"+utf16)
	s.Git("add", ".")
	s.Git("commit", "-m", "Add a memory")
	s.Write(".memex/memories/unmarked.yaml", utf16)
	commit(s, "committed", "unmarked")
	for _, id := range []string{"committed", "unmarked"} {
		if file := s.Git("show", "HEAD:.memex/memories/"+id+".yaml"); !strings.Contains(file, "Logs are JSON") {
			t.Errorf("%s is committed as %q", id, file)
		}
	}
}

func TestAFailedSubmitChangesNothing(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	req := submit.Request{IDs: []string{draft(s, "Amounts are cents"), draft(s, "Times are UTC")}, Branch: "topic"}
	full := errors.New("no space left")
	for failAt := 1; ; failAt++ {
		steps := 0
		s.Step = func() error {
			if steps++; steps == failAt {
				return full
			}
			return nil
		}
		_, err := submit.Submit(t.Context(), s.Open(), req)
		s.Step = nil
		status := storetest.Run(s, submit.SyncStatus, ops.None{})
		if err == nil {
			if failAt < 4 || len(status.Outbox) > 0 || len(status.Repo) != 2 || status.Branch != "topic" {
				t.Fatalf("it succeeded with step %d failing, and left %+v", failAt, status)
			}
			return
		}
		left := s.Git("status", "--porcelain", "--ignored") + s.Git("branch", "--list", "topic")
		if !errors.Is(err, full) || left != "" || len(status.Outbox) != 2 {
			t.Fatalf("step %d: %v left %q and %d drafts", failAt, err, left, len(status.Outbox))
		}
	}
}

func TestWritersDoNotWaitForACommitHook(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Write(".git/hooks/pre-commit", "#!/bin/sh\n: > .git/started\nuntil [ -e .git/saved ]; do sleep 0.02; done\n")
	ws, done := s.Open(), make(chan error, 1)
	req := submit.Request{IDs: []string{draft(s, "Amounts are cents")}}
	go func() {
		_, err := submit.Submit(t.Context(), ws, req)
		done <- err
	}()
	for len(done) == 0 {
		if _, err := os.Stat(s.Dir + "/.git/started"); err == nil {
			break
		}
		time.Sleep(5 * time.Millisecond)
	}
	during := draft(s, "Saved while the hook runs")
	s.Write(".git/saved", "")
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	if outbox := storetest.Run(s, submit.SyncStatus, ops.None{}).Outbox; len(outbox) != 1 || string(outbox[0].ID) != during {
		t.Errorf("the outbox holds %+v", outbox)
	}
}

func TestAPredecessorReturnsToTheStatusThatItHad(t *testing.T) {
	t.Parallel()
	ends := map[string]func(s *storetest.Store, id string){
		"rejected": func(s *storetest.Store, id string) {
			storetest.Run(s, submit.Promote, submit.PromoteRequest{ID: id, Reject: true, Note: "No", Commit: true})
		},
		"forgotten": func(s *storetest.Store, id string) {
			storetest.Run(s, memories.Forget, memories.ForgetRequest{ID: id})
			commit(s, id)
		},
		"deleted by hand": func(s *storetest.Store, id string) {
			s.Git("rm", s.Get(memex.ID(id)).Path)
			commit(s, id)
		},
	}
	for name, end := range ends {
		for _, status := range []memex.Status{memex.Active, memex.Deprecated} {
			t.Run(name+", "+string(status), func(t *testing.T) {
				t.Parallel()
				s := storetest.NewRepo(t)
				old := s.Put(memex.InRepo, memex.Memory{Content: "Amounts are cents", Status: status}).ID
				next := s.Put(memex.InOutbox, memex.Memory{Content: "Amounts are decimals", Supersedes: old}).ID
				if got := commit(s, string(next)).Superseded; !slices.Equal(got, []memex.ID{old}) {
					t.Fatalf("it superseded %v", got)
				}
				end(s, string(next))
				if got := s.Get(old); got.Status != status || got.SupersededBy != "" || len(got.Extras) > 0 {
					t.Errorf("the old memory is %+v", got.Memory)
				}
				if left := s.Git("status", "--porcelain"); left != "" {
					t.Errorf("not committed: %s", left)
				}
			})
		}
	}
}

func TestSyncStatusWritesNothing(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	storetest.Run(s, submit.Submit, submit.Request{IDs: []string{draft(s, "Amounts are cents")}, Branch: "topic"})
	s.Git("switch", "main")
	s.Step = func() error { return errors.New("sync-status wrote") }
	for _, want := range []int{1, 0} {
		ws := s.Open()
		status, err := submit.SyncStatus(t.Context(), ws, ops.None{})
		if err != nil || len(status.Elsewhere) != want || len(ws.Warnings()) > 0 {
			t.Errorf("%d are elsewhere, want %d: %v %v", len(status.Elsewhere), want, err, ws.Warnings())
		}
		s.Git("merge", "topic")
	}
}

func TestProposeSavesOneTextOnce(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	var req submit.ProposeRequest
	for range 2 {
		req.IDs = append(req.IDs, string(s.Put(memex.InPersonal, memex.Memory{Content: "Prefer table tests"}).ID))
	}
	drafts := storetest.Run(s, submit.Propose, req).Drafts
	if len(drafts) != 2 || drafts[0].ID != drafts[1].ID || !drafts[0].Created || drafts[1].Created {
		t.Errorf("got %+v", drafts)
	}
}
