package crashtest

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
)

// image is every file of a store, its project and its remote at one moment: what a crash would leave.
type image map[string]file

type file struct {
	data []byte
	mode fs.FileMode
}

func root(s *storetest.Store) string { return filepath.Dir(s.Home) }

func capture(t *testing.T, s *storetest.Store) image {
	t.Helper()
	files := image{}
	err := filepath.Walk(root(s), func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		f := file{mode: info.Mode()}
		if !info.IsDir() {
			f.data, err = os.ReadFile(path)
		}
		files[path] = f
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// restore writes only what differs, which is most of why these tests are quick.
func (want image) restore(t *testing.T, s *storetest.Store) {
	t.Helper()
	have := capture(t, s)
	var err error
	for path, f := range have {
		if wanted, ok := want[path]; !ok || !bytes.Equal(wanted.data, f.data) {
			err = errors.Join(err, os.RemoveAll(path))
			delete(have, path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(want)) {
		switch _, there := have[path]; {
		case there:
		case want[path].mode.IsDir():
			err = errors.Join(err, os.Mkdir(path, want[path].mode.Perm()))
		default:
			err = errors.Join(err, os.WriteFile(path, want[path].data, want[path].mode.Perm()))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

var (
	// unseen are the files that no user or command takes for data.
	unseen = regexp.MustCompile(`/data/(index|cache|locks|lock|sync|backups)\b|\.git/|/\.open-memex-tmp-`)
	// generated is what differs between two runs: ids, secrets and their hashes.
	generated = regexp.MustCompile(`\b[0-9A-Z]{26}\b|omx_\w+|\b[0-9a-f]{20,}\b`)
)

// state is what the next command finds, in a form in which two runs can be compared.
func state(t *testing.T, s *storetest.Store) string {
	t.Helper()
	if err := s.Try(func(*store.Workspace) error { return nil }); err != nil {
		t.Fatal(err)
	}
	var files []string
	for path, f := range capture(t, s) {
		if path = filepath.ToSlash(strings.TrimPrefix(path, root(s))); !f.mode.IsDir() && !unseen.MatchString(path) {
			files = append(files, generated.ReplaceAllString(path+":\n"+string(f.data), "*"))
		}
	}
	slices.Sort(files)
	return strings.Join(files, "\n")
}

// gitState is the branches with their last commits, and what is staged.
func gitState(s *storetest.Store) string {
	branches := s.Git("for-each-ref", "--format=%(HEAD) %(refname) %(subject)", "refs/heads")
	return "\n" + branches + "\n" + s.Git("--no-optional-locks", "status", "--porcelain")
}
