// Package storetest gives a test a store of its own, with a given clock and
// environment, so that tests of operations are quick and run in parallel.
package storetest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// The git that operations run inherits the environment, and must not see the developer's settings.
func init() { //nolint:gochecknoinits // no test can then forget it
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	_ = os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
}

// Store is a data directory and a project. A change to a field holds from the next Open.
type Store struct {
	// Home is the data directory, and Dir the project.
	Home, Dir string
	Now       time.Time
	Env       map[string]string
	Step      func() error

	t testing.TB
}

// New returns an empty store for a project that is in no repository.
func New(t testing.TB) *Store {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &Store{Home: filepath.Join(root, "data"), Dir: filepath.Join(root, "shop"), t: t}
	s.Now = time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC)
	s.Env = map[string]string{"HOME": root, "USERPROFILE": root}
	s.Write("README.md", "A shop\n")
	return s
}

// NewRepo is New in a repository that has one commit, by Ann, on main.
func NewRepo(t testing.TB) *Store {
	t.Helper()
	s := New(t)
	s.Git("init", "--initial-branch=main", "--template=")
	s.Git("config", "user.name", "Ann")
	s.Git("config", "user.email", "ann@example.com")
	s.Git("add", ".")
	s.Git("commit", "--message=Start")
	return s
}

// Open returns a workspace as a new process would have it.
func (s *Store) Open() *store.Workspace { return s.OpenAs(store.Options{}) }

// OpenAs is Open for an agent, or with limited access.
func (s *Store) OpenAs(opts store.Options) *store.Workspace {
	s.t.Helper()
	if opts.Dir == "" {
		opts.Dir = s.Dir
	}
	opened := store.Open(s.Config())
	ws, err := opened.Workspace(s.t.Context(), opts)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		ws.Close()
		_ = opened.Close()
	})
	return ws
}

// Config is for a test that opens the store itself.
func (s *Store) Config() store.Config {
	now := s.Now
	return store.Config{
		Home: s.Home, Step: s.Step,
		Now:    func() time.Time { return now },
		Getenv: func(name string) string { return s.Env[name] },
	}
}

// Try runs a request as a process of its own would, and closes the store again.
func (s *Store) Try(request func(*store.Workspace) error) error {
	opened := store.Open(s.Config())
	defer opened.Close()
	ws, err := opened.Workspace(s.t.Context(), store.Options{Dir: s.Dir})
	if err != nil {
		return err
	}
	defer ws.Close()
	return request(ws)
}

// Must is Try for a request that must succeed.
func (s *Store) Must(request func(*store.Workspace) error) {
	s.t.Helper()
	if err := s.Try(request); err != nil {
		s.t.Fatal(err)
	}
}

// Run runs an operation that must succeed.
func Run[Request, Result any](
	s *Store, op func(context.Context, *store.Workspace, Request) (Result, error), req Request,
) (result Result) {
	s.t.Helper()
	s.Must(func(ws *store.Workspace) (err error) {
		result, err = op(s.t.Context(), ws, req)
		return err
	})
	return result
}

// Put writes a memory at a location. It needs only its content.
func (s *Store) Put(at memex.Location, m memex.Memory) (f memex.File) {
	s.t.Helper()
	if m.ID == "" {
		m.ID = memex.NewID()
	}
	if m.CreatedAt.IsZero() {
		m.CreatedAt = s.Now
	}
	err := s.Open().Update(s.t.Context(), at.Scope(), func(tx *store.Tx) (err error) {
		f, err = tx.PutAny(at, m)
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return f
}

// Get reads a memory that must exist.
func (s *Store) Get(id memex.ID) memex.File {
	s.t.Helper()
	f, err := s.Open().FindAnywhere(string(id))
	if err != nil {
		s.t.Fatal(err)
	}
	return f
}

// Write puts a file in the project. One that starts with #! can be run.
func (s *Store) Write(name, text string) {
	s.t.Helper()
	path, mode := filepath.Join(s.Dir, filepath.FromSlash(name)), os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		s.t.Fatal(err)
	}
}

// Git runs git in the project, and returns what it printed.
func (s *Store) Git(args ...string) string {
	s.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = s.Dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}
