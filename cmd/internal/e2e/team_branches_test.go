package e2e

import (
	"fmt"
	"path"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/check"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/review"
)

func (s *teamSimulation) branch(c *teamClone) {
	s.branches++
	c.stack = append(c.stack, fmt.Sprint("topic-", s.branches))
	c.Git("switch", "-qc", c.stack[len(c.stack)-1])
}

func (s *teamSimulation) merge(c *teamClone) {
	c.Git("fetch", "-q")
	s.integrate(c, "merge", "--no-edit", "origin/main")
}

// rebase leaves a stack alone, whose lower branches it would strand.
func (s *teamSimulation) rebase(c *teamClone) {
	if len(c.stack) > 1 {
		s.merge(c)
		return
	}
	c.Git("fetch", "-q")
	s.integrate(c, "rebase", "origin/main")
}

func (s *teamSimulation) landByMerge(c *teamClone)  { s.land(c, "--no-ff") }
func (s *teamSimulation) landBySquash(c *teamClone) { s.land(c, "--squash") }

// land takes the lowest branch through a pull request: it is brought up to
// date, checked, and merged. The branches above it stay as they are.
func (s *teamSimulation) land(c *teamClone, how string) {
	branch := c.stack[0]
	c.stack = c.stack[1:]
	c.Git("switch", "-q", branch)
	s.merge(c)
	var report check.Report
	c.JSON(&report, "check", "--base", "origin/main")
	for _, p := range report.Problems {
		if strings.Contains(p.Message, "brings back") || strings.Contains(p.Message, "brings it back") {
			s.ledger.announce(c.file(strings.TrimSuffix(path.Base(p.Path), ".yaml")))
		}
	}
	c.Git("switch", "-q", "main")
	c.Run("pull")
	c.Git("merge", "-q", "--no-commit", how, branch)
	c.Git("commit", "-q", "--allow-empty", "-m", "Land "+branch)
	c.Run("push")
	if len(c.stack) > 0 {
		c.Git("switch", "-q", c.stack[len(c.stack)-1])
	}
}

// integrate runs a merge or a rebase to its end.
func (s *teamSimulation) integrate(c *teamClone, verb string, args ...string) {
	for result := c.Exec("git", append([]string{verb}, args...)...); result.Status != 0; result = c.Exec("git", verb, "--continue") {
		if s.settle(c) == 0 {
			s.t.Fatalf("git %s stopped, and resolve lists nothing: %+v", verb, result)
		}
	}
	for _, f := range c.memories(s.t) {
		s.ledger.observe(string(f.ID), c.file(string(f.ID)))
	}
}

// settle resolves every conflicted file, and returns how many there were.
func (s *teamSimulation) settle(c *teamClone) (files int) {
	for ; ; files++ {
		var conflicted conflicts.Resolved
		if c.JSON(&conflicted, "resolve"); len(conflicted.Files) == 0 {
			return files
		}
		file := conflicted.Files[0]
		args := []string{"resolve", string(file.ID)}
		for _, conflict := range file.Conflicts {
			s.ledger.dispute(conflict.Base + conflict.Ours + conflict.Theirs)
			args = append(args, "--take", fmt.Sprintf("%s=%s", conflict.Field, s.choose(conflict)))
		}
		if s.stopped++; len(file.Conflicts) > 0 {
			s.asked++
		}
		c.Run(args...)
		if len(file.Conflicts) > 0 && file.Conflicts[0].Field == review.WholeFile && c.file(string(file.ID)) != "" {
			s.ledger.overrule(string(file.ID))
		}
	}
}

// choose is the person. It goes by the values alone, and so decides alike with and without the driver.
func (s *teamSimulation) choose(conflict review.Conflict) review.Side {
	keep := len(s.ledger.pattern.FindAllString(conflict.Ours+conflict.Theirs, -1))%2 == 0
	if conflict.Ours > conflict.Theirs == keep {
		return review.Ours
	}
	return review.Theirs
}
