package store_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

func TestFindSeesWhatTheRequestMaySee(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Put(memex.InOutbox, memex.Memory{ID: "cents", Content: "The draft"})
	s.Put(memex.InRepo, memex.Memory{ID: "cents", Content: "The team's"})
	s.Put(memex.InPersonal, memex.Memory{ID: "my-editor", Content: "Helix"})
	if f := s.Get("cents"); f.Content != "The team's" {
		t.Errorf("of two with one id, %q counts", f.Content)
	}
	limited := s.OpenAs(store.Options{Access: store.Access{Scope: memex.Project}})
	for _, ref := range []string{"my-editor", "editor"} {
		if _, err := s.Open().Find(ref); err != nil {
			t.Error(err)
		}
		if _, err := limited.Find(ref); !memex.HasCode(err, memex.CodeNotFound) {
			t.Errorf("a project's request finds %s: %v", ref, err)
		}
	}
}

func TestTheEnvironmentNamesTheDataDirectory(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	for variable, want := range map[string]string{"OPEN_MEMEX_HOME": root, "XDG_DATA_HOME": filepath.Join(root, "open-memex")} {
		s := storetest.New(t)
		s.Home, s.Env[variable] = "", root
		if got := s.Open().Paths.Home; got != want {
			t.Errorf("%s gives %s", variable, got)
		}
	}
}

func TestTheIndexOfAWorkTreeThatIsGoneIsFreed(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Put(memex.InRepo, memex.Memory{Content: "Amounts are cents"})
	s.Git("add", ".")
	s.Git("commit", "--message=Add a memory")
	for _, name := range []string{"kept", "gone"} {
		dir := filepath.Join(s.Dir, "..", name)
		s.Git("worktree", "add", dir)
		ws := s.OpenAs(store.Options{Dir: dir})
		_, buildErr := ws.Index(ws.Source(memex.InRepo)).Rebuild()
		if _, err := ws.Snapshot(memex.Project); err != nil || buildErr != nil {
			t.Fatal(err, buildErr)
		}
	}
	s.Git("worktree", "remove", "../gone")
	indexes := func() int {
		found, _ := filepath.Glob(filepath.Join(s.Home, "index", "*", "repo-*"))
		return len(found)
	}
	before := indexes()
	if err := s.Open().PurgeCaches(); err != nil || before != 2 || indexes() != 1 {
		t.Errorf("%d indexes became %d: %v", before, indexes(), err)
	}
}

func TestEraseLeavesNoCopy(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	f := s.Put(memex.InPersonal, memex.Memory{Content: "My doctor is in Zanzibar"})
	ws := s.Open()
	_, buildErr := ws.Index(ws.Source(memex.InPersonal)).Rebuild()
	doubtErr := ws.Update(t.Context(), memex.Personal, func(tx *store.Tx) error { return tx.SetDoubt(f, "left Zanzibar") })
	eraseErr := ws.Update(t.Context(), memex.Personal, func(tx *store.Tx) error { return tx.Erase(f) })
	walkErr := filepath.WalkDir(s.Home, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(bytes.ToLower(data), []byte("zanzibar")) {
			t.Errorf("%s still has the word", path)
		}
		return err
	})
	if err := errors.Join(buildErr, doubtErr, eraseErr, walkErr); err != nil {
		t.Error(err)
	}
}
