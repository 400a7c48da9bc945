//go:build unix

package e2e

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

var faultKills = flag.Int("faults.kills", 36, "how many processes to kill, over all operations")

// victim is one operation under fire. prepare sets round n up and returns its
// command line; intact checks what must hold at any moment, and finished what
// must hold once the command has been acknowledged.
type victim struct {
	prepare          func(n int) []string
	intact, finished func(n int)
}

// wreck is a store in which processes are killed.
type wreck struct {
	sandbox.Shell
	t *testing.T
}

// everything lists the store. It fails the test on any warning, which a torn
// file would give.
func (w wreck) everything() []view.Memory {
	w.t.Helper()
	var page struct {
		Memories []view.Memory
		Warnings []string
	}
	if w.JSON(&page, "list", "--scope", "both", "--include", "all", "--limit", "100000"); len(page.Warnings) > 0 {
		w.t.Fatal(page.Warnings)
	}
	return page.Memories
}

func marker(n int) string { return fmt.Sprintf("round%dx", n) }

// outcome is the location and status of each memory of round n, in order.
func outcome(all []view.Memory, n int) string {
	var states []string
	for _, v := range all {
		if strings.Contains(v.Content, marker(n)) {
			states = append(states, string(v.Location)+" "+string(v.Status))
		}
	}
	slices.Sort(states)
	return strings.Join(states, ", ")
}

func (w wreck) expect(n int, wanted ...string) {
	w.t.Helper()
	if got := outcome(w.everything(), n); !slices.Contains(wanted, got) {
		w.t.Fatalf("round %d left %q, want one of %q", n, got, wanted)
	}
}

// expectSubmitted also wants nothing uncommitted, and no draft beside what is shared.
func (w wreck) expectSubmitted(n int, wanted ...string) {
	w.t.Helper()
	w.expect(n, wanted...)
	files := slices.Concat(w.FilesHolding(w.Data+"/memories", marker(n)), w.FilesHolding(w.Dir+"/.memex", marker(n)))
	if dirty := w.Git("status", "--porcelain"); dirty != "" || len(files) != 1 {
		w.t.Fatalf("round %d left uncommitted %q and the files %q", n, dirty, files)
	}
}

func (w wreck) victims() map[string]victim {
	may := func(wanted ...string) func(int) { return func(n int) { w.expect(n, wanted...) } }
	return map[string]victim{
		"add": {
			func(n int) []string { return []string{"add", "Saved in " + marker(n)} },
			may("", "outbox active"), may("outbox active"),
		},
		"supersede": {
			func(n int) []string {
				return []string{"supersede", w.Add("Old in " + marker(n)), "New in " + marker(n)}
			},
			may("outbox active", "outbox active, outbox superseded"), may("outbox active, outbox superseded"),
		},
		"submit": {
			func(n int) []string { return []string{"submit", w.Add("Shared in " + marker(n))} },
			func(n int) { w.expectSubmitted(n, "outbox active", "repo active") },
			func(n int) { w.expectSubmitted(n, "repo active") },
		},
		"fact apply": {
			func(n int) []string {
				w.Write(w.Root+"/proposal.json", fmt.Sprintf(`{"entity": "user", "attribute": "a%d", "value": %q, "kind": "fact",
					"operation": "assert", "source": {"id": "s", "text": "so I said", "occurred_at_ms": 1700000000000}}`, n, marker(n)))
				return []string{"fact", "apply", w.Root + "/proposal.json"}
			},
			may("", "personal active"), may("personal active"),
		},
		"sync": {
			func(n int) []string {
				remote := w.Root + "/remote.git"
				w.Git("init", "-q", "--bare", remote)
				w.Add("Ours in "+marker(n), "--scope", "personal")
				w.laptop().Add("Theirs in "+marker(n), "--scope", "personal")
				w.laptop().Run("sync", "--remote", remote)
				return []string{"sync", "--remote", remote}
			},
			may("personal active", "personal active, personal active"),
			func(n int) {
				w.laptop().Run("sync")
				w.expect(n, "personal active, personal active")
				w.laptop().expect(n, "personal active, personal active")
			},
		},
		"rebuild": {
			func(n int) []string {
				for i := range 200 {
					w.Write(fmt.Sprintf(".memex/memories/m%d.yaml", i), fmt.Sprintf("content: Filler %d of turn %d\n", i, n))
				}
				w.Add("Indexed in " + marker(n))
				return []string{"reindex"}
			},
			may("outbox active"), may("outbox active"),
		},
	}
}

func (w wreck) laptop() wreck { return wreck{w.With("OPEN_MEMEX_HOME=" + w.Root + "/laptop"), w.t} }

// killAfter runs a command and kills it after delay, unless it has ended. It
// returns once the command's children have ended too.
func (w wreck) killAfter(delay time.Duration, args []string) (killed bool) {
	w.t.Helper()
	ended, inherited, err := os.Pipe()
	if err != nil {
		w.t.Fatal(err)
	}
	defer ended.Close()
	var stderr strings.Builder
	cmd := w.Command("open-memex", args...)
	cmd.ExtraFiles, cmd.Stderr = []*os.File{inherited}, &stderr
	if err := errors.Join(cmd.Start(), inherited.Close()); err != nil {
		w.t.Fatal(err)
	}
	timer := time.AfterFunc(delay, func() { _ = cmd.Process.Kill() }) // it may have just ended
	defer timer.Stop()
	if err := cmd.Wait(); err != nil && cmd.ProcessState.Exited() {
		w.t.Fatalf("%q failed unharmed: %s", args, stderr.String())
	}
	_, _ = io.Copy(io.Discard, ended) // until the last holder of the pipe is gone
	return !cmd.ProcessState.Exited()
}

func TestKilledProcessesLoseNothing(t *testing.T) {
	t.Parallel()
	names := slices.Sorted(maps.Keys(wreck{}.victims()))
	for seed, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := wreck{sandbox.NewRepo(t), t}
			v, random := w.victims()[name], rand.New(rand.NewPCG(uint64(seed), 1))
			// The window follows the command's real length, so that kills land all over it.
			window, kills, round := 50*time.Millisecond, 0, 0
			for ; kills*len(names) < *faultKills; round++ {
				args := v.prepare(round)
				if w.killAfter(time.Duration(random.Int64N(int64(window))), args) {
					kills, window = kills+1, window*21/20
					v.intact(round)
					// The same command finishes the job, unless the job turns out to be done.
					if r := w.Try(args...); r.Status != 0 && !strings.Contains(r.Stderr, "already") {
						t.Fatalf("round %d: %q after a kill: %s", round, args, r.Stderr)
					}
				} else {
					window = window * 4 / 5
				}
				v.finished(round)
				if found := w.Run("search", marker(round)); !strings.Contains(found, marker(round)) {
					t.Fatalf("round %d is not found by a search", round)
				}
			}
			// No later kill may have harmed an earlier round.
			all := w.everything()
			for n := range round {
				if got, want := outcome(all, n), outcome(all, round-1); got != want {
					t.Errorf("in the end round %d is %q, want %q", n, got, want)
				}
			}
			t.Logf("%d kills in %d runs", kills, round)
		})
	}
}

func TestSixteenProcessesAtOnce(t *testing.T) {
	t.Parallel()
	w := wreck{sandbox.NewRepo(t), t}
	var crowd sync.WaitGroup
	for n := range 16 {
		crowd.Go(func() {
			run := func(args ...string) (id string) {
				var result struct{ ID string }
				if r := w.Try(append(args, "--json")...); r.Status != 0 || json.Unmarshal([]byte(r.Stdout), &result) != nil {
					t.Errorf("%q: %s%s", args, r.Stdout, r.Stderr)
				}
				return result.ID
			}
			run("forget", run("add", "Regret in "+marker(n)))
			successor := run("supersede", run("add", "Old in "+marker(n)), "New in "+marker(n))
			run("reindex")
			run("submit", successor)
			if r := w.Try("search", marker(n)); !strings.Contains(r.Stdout, successor) {
				t.Errorf("%s is not found: %s", successor, r.Stderr)
			}
		})
	}
	crowd.Wait()
	for n := range 16 {
		w.expect(n, "outbox superseded, repo active")
	}
	if log := w.Git("log", "--format=", "--name-only"); strings.Count(log, ".yaml") != 16 {
		t.Errorf("the commits hold:\n%s", log)
	}
}
