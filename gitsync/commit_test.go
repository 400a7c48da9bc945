package gitsync

import (
	"strings"
	"testing"
)

var oneMemory = Commit{Dir: "d", Names: []string{"m.yaml"}, Message: "#1 is a message"}

// withWorkInHand has a staged change, an unstaged one, an untracked file and a memory to commit.
func withWorkInHand(t *testing.T) scratch {
	s := newScratch(t)
	s.write("staged.go", "old")
	s.commitFile("edited.go", "old")
	s.write("staged.go", "new")
	s.do("add", "staged.go")
	s.write("edited.go", "new")
	s.write("untracked.go", "new")
	s.write("d/m.yaml", "text\n")
	return s
}

func (s scratch) hook(name, script string) { s.write(".git/hooks/"+name, "#!/bin/sh\n"+script+"\n") }

func (s scratch) state() string {
	return s.do("status", "--porcelain=v2", "--branch") + s.do("for-each-ref")
}

func TestWhatAHookStagesStaysOutOfTheCommit(t *testing.T) {
	const format = "echo formatted > d/m.yaml; "
	for name, c := range map[string]struct{ hook, committed string }{
		"add -u":        {"git add -u", "text"},
		"add -A":        {"git add -A", "text"},
		"removal":       {"git rm -q --cached edited.go", "text"},
		"format":        {format + "git add d", "formatted"},
		"format and -u": {format + "git add -u", "formatted"},
	} {
		t.Run(name, func(t *testing.T) {
			s := withWorkInHand(t)
			s.hook("pre-commit", c.hook)
			s.hook("post-commit", "echo ran >> .git/ran")
			hash, err := s.Commit(t.Context(), oneMemory)
			if got := s.do("show", "--format=%H %s", "--name-only"); got != string(must(t, hash, err))+" #1 is a message\n\nd/m.yaml" {
				t.Errorf("committed:\n%s", got)
			}
			if got := s.do("show", "HEAD:d/m.yaml"); got != c.committed {
				t.Errorf("the memory is %q", got)
			}
			if got := s.do("status", "--porcelain", "--branch"); got != "## main\n M edited.go\nM  staged.go\n?? untracked.go" {
				t.Errorf("status:\n%s", got)
			}
			if got := s.do("-c", "alias.ran=!cat .git/ran", "ran"); got != "ran" {
				t.Errorf("post-commit: %q", got)
			}
		})
	}
}

func TestAHookCannotAddToTheFirstCommit(t *testing.T) {
	s := newScratch(t)
	s.write("untracked.go", "new")
	s.write("d/m.yaml", "text")
	s.hook("pre-commit", "git add -A")
	hash, err := s.Commit(t.Context(), oneMemory)
	if got := s.do("ls-tree", "-r", "--name-only", string(must(t, hash, err))); got != "d/m.yaml" {
		t.Errorf("committed:\n%s", got)
	}
}

func TestAHooksOwnCommitIsLeftAlone(t *testing.T) {
	s := withWorkInHand(t)
	s.hook("post-commit", "rm .git/hooks/post-commit; git commit -qm Bump edited.go")
	hash, err := s.Commit(t.Context(), oneMemory)
	if got := s.do("show", "--format=%s", "--name-only", string(must(t, hash, err))); got != "Bump\n\nedited.go" {
		t.Errorf("the last commit:\n%s", got)
	}
}

func TestAFailedCommitLeavesNothing(t *testing.T) {
	for name, c := range map[string]struct{ hook, script, says string }{
		"refused":            {"pre-commit", "git add -A; echo no >&2; exit 1", "no"},
		"the switch fails":   {"post-checkout", "exit 1", "git switch"},
		"cannot be confined": {"pre-commit", "git add -u; git config commit.gpgSign true; git config gpg.program none", "a hook added edited.go"},
	} {
		t.Run(name, func(t *testing.T) {
			s := withWorkInHand(t)
			s.hook(c.hook, c.script)
			failsCleanly(s, c.says)
		})
	}
	t.Run("the branch is made, but HEAD is locked", func(t *testing.T) {
		s := withWorkInHand(t)
		s.write(".git/HEAD.lock", "")
		failsCleanly(s, "HEAD.lock")
	})
}

func failsCleanly(s scratch, says string) {
	s.t.Helper()
	before := s.state()
	commit := oneMemory
	commit.Branch = "topic"
	_, err := s.Commit(s.t.Context(), commit)
	if after := s.state(); err == nil || !strings.Contains(err.Error(), says) || after != before {
		s.t.Errorf("%v\nbefore:\n%s\nafter:\n%s", err, before, after)
	}
}

func TestRecoverAfterACrash(t *testing.T) {
	const begun = "add --intent-to-add d; switch --create topic"
	for name, c := range map[string]struct {
		steps, branches string
		made            bool
	}{
		"nothing begun":                 {"status", "* main", false},
		"begun":                         {begun, "* main", false},
		"made":                          {begun + "; commit -m m d", "main\n* topic", true},
		"made, and the user went back":  {begun + "; commit -m m d; switch main", "* main\n  topic", true},
		"the user committed other work": {begun + "; commit -m m staged.go", "main\n* topic", false},
	} {
		t.Run(name, func(t *testing.T) {
			s := withWorkInHand(t)
			before, err := s.Head(t.Context())
			must(t, before, err)
			for step := range strings.SplitSeq(c.steps, ";") {
				s.do(strings.Fields(step)...)
			}
			made, err := s.Recover(t.Context(), Commit{Dir: "d", Names: []string{"m.yaml"}, Branch: "topic"}, before)
			if must(t, made, err) != c.made || s.do("branch") != c.branches || !made && s.do("ls-files", "d") != "" {
				t.Errorf("made: %v\n%s", made, s.state())
			}
		})
	}
}
