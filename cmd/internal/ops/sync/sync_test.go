package sync

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

// twoMachines have synced n memories.
func twoMachines(t *testing.T, n int) (laptop, desktop *storetest.Store, saved []memex.File) {
	t.Helper()
	laptop, desktop = storetest.New(t), storetest.New(t)
	req := PersonalRequest{Remote: filepath.Join(t.TempDir(), "memories.git")}
	laptop.Git("init", "--bare", "--template=", req.Remote)
	for i := range n {
		saved = append(saved, laptop.Put(memex.InPersonal, memex.Memory{Content: fmt.Sprint("Preference ", i)}))
	}
	storetest.Run(laptop, Sync, req)
	storetest.Run(desktop, Sync, req)
	return laptop, desktop, saved
}

func TestDeletionsThatNoForgetMade(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name           string
		saved, deleted int
		// answer is given to the refusal, if there is to be one.
		answer     PersonalRequest
		gone, back int
	}{
		{name: "a few travel", saved: 8, deleted: 4, gone: 4},
		{name: "five need a yes", saved: 12, deleted: 5, answer: PersonalRequest{Yes: true}, gone: 5},
		{name: "most can be restored", saved: 3, deleted: 2, answer: PersonalRequest{Restore: true}, back: 2},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			s, _, saved := twoMachines(t, tt.saved+1)
			storetest.Run(s, memories.Forget, memories.ForgetRequest{ID: string(saved[tt.saved].ID)})
			for _, f := range saved[:tt.deleted] {
				if err := os.Remove(f.Path); err != nil {
					t.Fatal(err)
				}
			}
			if tt.answer != (PersonalRequest{}) {
				_, err := Sync(t.Context(), s.Open(), PersonalRequest{})
				if err == nil {
					t.Fatal("they were sent unasked")
				}
				if hint := memex.Explain(err).Hint; !strings.Contains(hint, "--yes") || !strings.Contains(hint, "--restore") {
					t.Errorf("the hint is %q", hint)
				}
			}
			got := storetest.Run(s, Sync, tt.answer)
			if len(got.Sent.Gone) != tt.gone+1 || len(got.Received.Arrived) != tt.back {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestManyForgetsTravelUnaskedAndLeaveNoMark(t *testing.T) {
	t.Parallel()
	laptop, desktop, saved := twoMachines(t, 6)
	for _, f := range saved {
		storetest.Run(laptop, memories.Forget, memories.ForgetRequest{ID: string(f.ID)})
	}
	sent, received := storetest.Run(laptop, Sync, PersonalRequest{}).Sent, storetest.Run(desktop, Sync, PersonalRequest{}).Received
	if len(sent.Gone) != 6 || len(received.Gone) != 6 {
		t.Errorf("sent %+v, received %+v", sent, received)
	}
	for _, s := range []*storetest.Store{laptop, desktop} {
		if marks, _ := os.ReadDir(s.Open().Paths.Sync().Forgotten); len(marks) > 0 {
			t.Errorf("%d marks stay", len(marks))
		}
	}
}

// Each purge of the index is a step, so a forget that costs only its own file shares one.
func TestReceivedForgetsShareOnePurge(t *testing.T) {
	t.Parallel()
	steps := func(forgets int) (n int) {
		laptop, desktop, saved := twoMachines(t, forgets)
		for _, f := range saved {
			storetest.Run(laptop, memories.Forget, memories.ForgetRequest{ID: string(f.ID)})
		}
		storetest.Run(laptop, Sync, PersonalRequest{})
		desktop.Step = func() error {
			n++
			return nil
		}
		storetest.Run(desktop, Sync, PersonalRequest{})
		return n
	}
	if one, six := steps(1), steps(6); six-one != 5 {
		t.Errorf("one forget takes %d steps, and six take %d", one, six)
	}
}
