package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
	"github.com/open-memex/open-memex/memex"
)

var (
	teamSteps = flag.Int("team.steps", 40, "how many random steps the simulated team takes")
	teamSeeds = flag.Int("team.seeds", 1, "how many seeds to simulate, from 1")
)

// TestTeamSimulation lets five clones work on the same memories through real
// git, once with the merge driver and once without.
func TestTeamSimulation(t *testing.T) {
	long.Only(t)
	t.Parallel()
	for seed := range uint64(max(*teamSeeds, 0)) {
		for _, driver := range []bool{true, false} {
			t.Run(fmt.Sprintf("seed=%d,driver=%v", seed+1, driver), func(t *testing.T) {
				t.Parallel()
				s := newTeamSimulation(t, seed+1, driver)
				for range *teamSteps {
					s.step()
				}
				s.finish(driver)
			})
		}
	}
}

type teamSimulation struct {
	t      *testing.T
	random *rand.Rand
	ledger *teamLedger
	clones []*teamClone

	branches int
	// stopped counts the files on which git stopped, and asked those among them that needed a person.
	stopped, asked int
}

type teamClone struct {
	sandbox.Shell
	// stack holds the open branches, each on top of the one before. The last is checked out.
	stack []string
}

func newTeamSimulation(t *testing.T, seed uint64, driver bool) *teamSimulation {
	t.Helper()
	s := &teamSimulation{t: t, random: rand.New(rand.NewPCG(seed, 0)), ledger: newTeamLedger()} //nolint:gosec // seeded on purpose
	origin := teamBareRemote(t)
	for i, name := range []string{"Ann", "Bob", "Cy", "Dee", "Eve"} {
		c := &teamClone{Shell: sandbox.New(t).With("GIT_EDITOR=:")}
		c.Git("clone", "-q", origin, ".")
		c.Git("config", "user.name", name)
		if driver {
			c.Run("init", "--git", "--yes")
		}
		if s.clones = append(s.clones, c); i == 0 {
			c.Git("add", "-A")
			c.Git("commit", "-q", "--allow-empty", "-m", "Start")
			for range teamHotMemories {
				s.save(c)
			}
			c.Run("push")
		}
	}
	return s
}

func (s *teamSimulation) step() {
	c := s.clones[s.random.IntN(len(s.clones))]
	if len(c.stack) == 0 {
		c.Run("pull")
		s.branch(c)
	}
	roll := s.random.IntN(100)
	for _, action := range []struct {
		percent int
		do      func(*teamClone)
	}{
		{16, s.save}, {12, s.reword}, {16, s.tag}, {14, s.review}, {5, s.forget},
		{9, s.branch}, {7, s.rebase}, {7, s.merge}, {5, s.landByMerge}, {9, s.landBySquash},
	} {
		if roll -= action.percent; roll < 0 {
			action.do(c)
			return
		}
	}
}

func (s *teamSimulation) sentence() string {
	words := strings.Fields("billing cache deploys never retry invoices because the queue drains slowly after every migration unless workers restart first")
	s.random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return s.ledger.next() + " " + strings.Join(words[:8+s.random.IntN(len(words)-8)], " ")
}

func (s *teamSimulation) save(c *teamClone) {
	id := c.Add(s.sentence())
	c.Run("submit", id)
	s.ledger.record(id, "save", "", c.file(id))
}

// teamHotMemories is how many of the oldest memories get most of the changes, so that people collide.
const teamHotMemories = 4

// change runs a command on one of c's memories, and commits.
func (s *teamSimulation) change(c *teamClone, name string, command func(m memex.Memory) []string) {
	files := c.memories(s.t)
	if len(files) == 0 {
		return
	}
	m := files[s.random.IntN(min(len(files), teamHotMemories))].Memory
	if s.random.IntN(4) == 0 {
		m = files[len(files)-1].Memory
	}
	id, args := string(m.ID), command(m)
	if args == nil {
		return
	}
	before := c.file(id)
	c.Run(args...)
	c.Run("submit", id)
	s.ledger.record(id, name, before, c.file(id))
}

func (s *teamSimulation) reword(c *teamClone) {
	s.change(c, "rewording", func(m memex.Memory) []string { return []string{"edit", string(m.ID), s.sentence()} })
}

func (s *teamSimulation) tag(c *teamClone) {
	s.change(c, "tag", func(m memex.Memory) []string {
		return []string{"edit", string(m.ID), "--tag", strings.Join(append(m.Tags, s.ledger.next()), ",")}
	})
}

func (s *teamSimulation) review(c *teamClone) {
	s.change(c, "review", func(m memex.Memory) []string {
		args := []string{"promote", string(m.ID), "--by", s.ledger.next()}
		switch reject := s.random.IntN(5) == 0; {
		case m.State() == memex.Published:
			return nil
		case m.State() == memex.Rejected:
			return append(args, "--resubmit")
		case reject:
			return append(args, "--reject", "--note", "not so")
		}
		return args
	})
}

func (s *teamSimulation) forget(c *teamClone) {
	s.change(c, "forget", func(m memex.Memory) []string { return []string{"forget", string(m.ID)} })
}

func (s *teamSimulation) finish(driver bool) {
	for _, c := range s.clones {
		for len(c.stack) > 0 {
			s.landBySquash(c)
		}
	}
	var views [][]struct{ ID, Revision string }
	for _, c := range s.clones {
		c.Run("pull")
		c.Run("check")
		var list struct {
			Memories []struct{ ID, Revision string }
		}
		c.JSON(&list, "list", "--include", "all", "--limit", "1000")
		if views = append(views, list.Memories); !slices.Equal(list.Memories, views[0]) || c.Git("status", "--porcelain") != "" {
			s.t.Errorf("a clone has not converged: %v, and the first has %v", list.Memories, views[0])
		}
	}
	lost, misplaced := s.ledger.audit(s.clones[0].file)
	s.t.Logf("%d steps, %d changes, %d memories; git stopped on %d files, %d needed a person; %d changes lost, %d moved by a false rename",
		*teamSteps, len(s.ledger.marks), len(views[0]), s.stopped, s.asked, len(lost), len(misplaced))
	// Without the driver none of our code runs when git pairs two files and merges them cleanly.
	if len(lost) > 0 || driver && len(misplaced) > 0 {
		s.t.Errorf("lost: %q\nmisplaced: %q", lost, misplaced)
	}
}

const teamMemoryDir = ".memex/memories"

// file returns "" for a memory that c does not have.
func (c *teamClone) file(id string) string {
	data, _ := os.ReadFile(filepath.Join(c.Path(teamMemoryDir), id+".yaml"))
	return string(data)
}

// memories returns c's, oldest first. Every file must be valid, at all times.
func (c *teamClone) memories(t *testing.T) []memex.File {
	t.Helper()
	files, problems, err := memex.Dir{Path: c.Path(teamMemoryDir), Location: memex.InRepo}.ReadAll()
	if err != nil || len(problems) > 0 {
		t.Fatalf("%v %v", err, problems)
	}
	return files
}
