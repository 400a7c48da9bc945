package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

func TestGitNeverSeesTheDataDirectory(t *testing.T) {
	t.Parallel()
	for value, warns := range map[string]bool{"~/data": false, "~": false, "TREE/data": false, "data": true, "./a/b": true, "$HOME/data": true, "~ann/data": true} {
		s := sandbox.NewRepo(t)
		s = s.With("OPEN_MEMEX_HOME=" + strings.Replace(value, "TREE", s.Dir, 1))
		added := s.Try("add", "My locker is at Wombat Street", "--scope", "personal")
		if added.Status != 0 || strings.Contains(added.Stderr, "set OPEN_MEMEX_HOME to a full path") != warns {
			t.Errorf("%s: %+v", value, added)
		}
		if seen := s.Git("status", "--porcelain"); seen != "" {
			t.Errorf("%s: git sees %s", value, seen)
		}
		if doctor := s.Try("doctor"); strings.Contains(doctor.Stdout, "depends on the working directory") != warns {
			t.Errorf("%s: %+v", value, doctor)
		}
		if rest, ok := strings.CutPrefix(value+"/", "~/"); ok && len(s.FilesHolding(filepath.Join(s.Home, rest, "memories"), "Wombat")) != 1 {
			t.Errorf("%s is not in the home directory", value)
		}
	}
}

func TestARelativeDataDirectoryIsNoFolderOfTheProject(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	s.Write("build/.gitignore", "*.o\n")
	s.Git("add", ".")
	s.Git("commit", "-qm", "Ignore objects")
	for _, value := range []string{".", "build"} {
		added := s.With("OPEN_MEMEX_HOME="+value).Try("add", "My locker is at Wombat Street", "--scope", "personal")
		if added.Status == 0 || !strings.Contains(added.Stderr, "a full path") || s.Git("status", "--porcelain") != "" {
			t.Errorf("%s: %+v", value, added)
		}
	}
}

func TestAFolderCalledTildeIsNamedAndHidden(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t).With("OPEN_MEMEX_HOME=~/data")
	s.Write("~/data/memories/personal/locker.yaml", "content: My locker is at Wombat Street\n")
	if listed := s.Try("list"); !strings.Contains(listed.Stderr, "move what it holds to "+filepath.Join(s.Home, "data")) {
		t.Errorf("%+v", listed)
	}
	if seen := s.Git("status", "--porcelain"); seen != "" {
		t.Errorf("git sees %s", seen)
	}
}

func TestTokenCreateSaysWhatEachKindSees(t *testing.T) {
	t.Parallel()
	s := sandbox.NewRepo(t)
	for i, tt := range []struct{ flag, says, omits string }{
		{"--scope=both", "your personal memories", "no personal"},
		{"--scope=project", "unsubmitted drafts", "your personal"},
		{"--scope=personal", "nothing of the project", "drafts"},
		{"--shared-only", "only the memories in the repository", "drafts"},
	} {
		if said := s.Try("token", "create", string(rune('a'+i)), tt.flag).Stderr; !strings.Contains(said, tt.says) || strings.Contains(said, tt.omits) {
			t.Errorf("%s: %s", tt.flag, said)
		}
	}
}
