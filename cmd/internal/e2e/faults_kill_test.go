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
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

var faultKills = flag.Int("faults.kills", 28, "how many processes to kill, over all operations")

// victim is one operation under fire.
type victim struct {
	// prepare sets round n up, and returns its command line.
	prepare func(w wreck, n int) []string
	// none and all are the only outcomes that a kill may leave.
	none, all string
	// check, if set, must hold after every kill too.
	check func(w wreck, n int)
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

func victims() map[string]victim {
	return map[string]victim{
		"add": {
			none: "", all: "outbox active",
			prepare: func(_ wreck, n int) []string { return []string{"add", "Saved in " + marker(n)} },
		},
		"supersede": {
			none: "outbox active", all: "outbox active, outbox superseded",
			prepare: func(w wreck, n int) []string {
				return []string{"supersede", w.Add("Old in " + marker(n)), "New in " + marker(n)}
			},
		},
		"forget": {
			none: "outbox active, outbox superseded", all: "outbox active",
			prepare: func(w wreck, n int) []string {
				var successor struct{ ID string }
				w.JSON(&successor, "supersede", w.Add("Old in "+marker(n)), "New in "+marker(n))
				return []string{"forget", successor.ID}
			},
		},
		"submit": {
			none: "outbox active", all: "repo active",
			prepare: func(w wreck, n int) []string { return []string{"submit", w.Add("Shared in " + marker(n))} },
			check: func(w wreck, n int) {
				files := slices.Concat(w.FilesHolding(w.Data+"/memories", marker(n)), w.FilesHolding(w.Dir, marker(n)))
				files = slices.DeleteFunc(files, func(path string) bool { return !strings.HasSuffix(path, ".yaml") })
				if dirty := w.Git("status", "--porcelain"); dirty != "" || len(files) != 1 {
					w.t.Fatalf("round %d left uncommitted %q, and the files %q", n, dirty, files)
				}
			},
		},
		"fact apply": {
			none: "", all: "personal active",
			prepare: func(w wreck, n int) []string {
				w.Write(w.Root+"/proposal.json", fmt.Sprintf(`{"entity": "user", "attribute": "a%d", "value": %q, "kind": "fact",
					"operation": "assert", "source": {"id": "s", "text": "so I said", "occurred_at_ms": 1700000000000}}`, n, marker(n)))
				return []string{"fact", "apply", w.Root + "/proposal.json"}
			},
		},
		"sync": {
			none: "personal active", all: "personal active, personal active, personal active",
			prepare: func(w wreck, n int) []string {
				remote := w.Root + "/remote.git"
				w.Git("init", "-q", "--bare", remote)
				w.Add("Ours in "+marker(n), "--scope", "personal")
				w.laptop().Add("Theirs in "+marker(n), "--scope", "personal")
				w.laptop().Add("Also theirs in "+marker(n), "--scope", "personal")
				w.laptop().Run("sync", "--remote", remote)
				return []string{"sync", "--remote", remote}
			},
		},
		"reindex": {
			none: "outbox active", all: "outbox active",
			prepare: func(w wreck, n int) []string {
				for i := range 40 {
					w.Write(fmt.Sprintf(".memex/memories/m%d.yaml", i), fmt.Sprintf("content: Filler %d of turn %d\n", i, n))
				}
				w.Add("Indexed in " + marker(n))
				return []string{"reindex"}
			},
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

// siege kills one operation again and again.
type siege struct {
	victim
	random *rand.Rand
	// window follows the command's real length, so that kills land all over it.
	window time.Duration
	// left counts the kills by what they left: none or all.
	left map[bool]int
}

func (s *siege) kills() int { return s.left[false] + s.left[true] }

// round runs the command until it has done its job, and kills it at a random moment each time.
func (s *siege) round(w wreck, n int) {
	args := s.prepare(w, n)
	for done := false; !done; {
		start := time.Now()
		killed := w.killAfter(time.Duration(s.random.Int64N(int64(s.window))), args)
		took := time.Since(start)
		got := outcome(w.everything(), n)
		done = got == s.all
		if !done && (!killed || got != s.none) {
			w.t.Fatalf("round %d (killed: %v) left %q", n, killed, got)
		}
		if s.check != nil {
			s.check(w, n)
		}
		if killed {
			s.left[done]++
			s.window = s.window * 21 / 20
		} else {
			s.window = min(s.window*9/10, 2*took)
		}
	}
}

func TestKilledProcessesLeaveAllOrNothing(t *testing.T) {
	long.Only(t)
	t.Parallel()
	const roundsInAStore = 20
	names := slices.Sorted(maps.Keys(victims()))
	for seed, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := siege{victims()[name], rand.New(rand.NewPCG(uint64(seed), 1)), time.Minute, map[bool]int{}}
			more := func() bool { return s.kills()*len(names) < *faultKills && !t.Failed() }
			for more() {
				t.Run("store", func(t *testing.T) {
					w, rounds := wreck{sandbox.NewRepo(t), t}, 0
					for ; rounds < roundsInAStore && more(); rounds++ {
						s.round(w, rounds)
					}
					all := w.everything()
					for n := range rounds {
						if got := outcome(all, n); got != s.all {
							t.Errorf("a later kill turned round %d into %q", n, got)
						}
					}
					if found := w.Run("search", marker(0)); !strings.Contains(found, marker(0)) {
						t.Errorf("a search finds %q", found)
					}
				})
			}
			t.Logf("%d kills left nothing, and %d left all", s.left[false], s.left[true])
		})
	}
}

func TestSixteenProcessesAtOnce(t *testing.T) {
	long.Only(t)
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
