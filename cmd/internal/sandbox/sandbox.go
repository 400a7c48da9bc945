// Package sandbox runs the real program and real git for tests, in a scratch
// home that knows nothing of the user's configuration or credentials.
package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/open-memex/open-memex/cmd/internal/cli"
)

var otherBuild = flag.String("open-memex", "", "a binary that a Shell runs in place of this code, such as a release")

// Main is a test package's TestMain. It puts the test binary on PATH as
// open-memex, so the program is built once, and with -race if the tests are.
func Main(m *testing.M) {
	testscript.Main(m, map[string]func(){"open-memex": func() { os.Exit(cli.Main()) }})
}

const gitConfig = `[user]
	name = Ann Lee
	email = ann@example.com
[init]
	defaultBranch = main
[gc]
	auto = 0
[maintenance]
	auto = false
`

// environment creates a home under root, and returns all that a process sees.
func environment(root string) ([]string, error) {
	home, tmp := filepath.Join(root, "home"), filepath.Join(root, ".tmp")
	err := errors.Join(os.MkdirAll(home, 0o700), os.MkdirAll(tmp, 0o700), os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o600))
	env := []string{
		"HOME=" + home, "OPEN_MEMEX_HOME=" + filepath.Join(root, "data"), "TMPDIR=" + tmp,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(root), "GIT_TERMINAL_PROMPT=0",
		"GORACE=atexit_sleep_ms=0",
	}
	if runtime.GOOS == "windows" {
		env = append(env, "USERPROFILE="+home, "APPDATA="+filepath.Join(home, "AppData"), "TMP="+tmp)
	}
	for _, name := range []string{"PATH", "PATHEXT", "SYSTEMROOT", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env, err
}

// Shell is one user, in one directory. Its methods fail the test on a surprise.
type Shell struct {
	// Root holds everything; Home and Data are the user's home and data directory.
	Root, Home, Data string
	Dir              string
	Env              []string

	t     testing.TB
	stdin string
}

// New returns a user, Ann Lee, in an empty directory that is no repository.
func New(t testing.TB) Shell {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	env, err := environment(root)
	if err != nil {
		t.Fatal(err)
	}
	return Shell{Root: root, Home: filepath.Join(root, "home"), Data: filepath.Join(root, "data"), Dir: root, Env: env, t: t}.In("work")
}

// NewRepo is New, in a repository with one commit on main.
func NewRepo(t testing.TB) Shell {
	t.Helper()
	s := New(t)
	s.Git("init", "-q")
	s.Git("commit", "-q", "--allow-empty", "-m", "Start")
	return s
}

// Path resolves a slash-separated path against s.Dir.
func (s Shell) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, filepath.FromSlash(path))
}

// In returns the same user in another directory, which it creates.
func (s Shell) In(dir string) Shell {
	s.t.Helper()
	s.Dir = s.Path(dir)
	s.must(os.MkdirAll(s.Dir, 0o750))
	return s
}

// With returns s with more environment variables, each as NAME=VALUE.
func (s Shell) With(env ...string) Shell {
	s.Env = slices.Concat(s.Env, env)
	return s
}

// WithoutBinary returns s with a PATH that does not lead to open-memex.
func (s Shell) WithoutBinary() Shell {
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := exec.LookPath(filepath.Join(dir, "open-memex"))
		return err == nil
	})
	return s.With("PATH=" + strings.Join(path, string(filepath.ListSeparator)))
}

// Input returns s with text on the standard input of its commands.
func (s Shell) Input(text string) Shell {
	s.stdin = text
	return s
}

// For returns s for use in a subtest.
func (s Shell) For(t testing.TB) Shell {
	s.t = t
	return s
}

// Command prepares any program to run as this user. It ends with the test.
func (s Shell) Command(program string, args ...string) *exec.Cmd {
	if program == "open-memex" && *otherBuild != "" {
		program = *otherBuild
	}
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	return cmd
}

// Result is what a finished process left.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Exec runs any program, whatever its exit status. Any goroutine may call it.
func (s Shell) Exec(program string, args ...string) Result {
	var stdout, stderr bytes.Buffer
	cmd := s.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return Result{Stderr: err.Error(), Status: -1}
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Try runs open-memex, whatever its exit status.
func (s Shell) Try(args ...string) Result { return s.Exec("open-memex", args...) }

// Run runs open-memex, which must succeed, and returns its output.
func (s Shell) Run(args ...string) string {
	s.t.Helper()
	return s.output("open-memex", args)
}

// JSON is Run with --json, decoded into result.
func (s Shell) JSON(result any, args ...string) {
	s.t.Helper()
	s.must(json.Unmarshal([]byte(s.Run(append([]string{"--json"}, args...)...)), result))
}

// Add saves a memory and returns its id.
func (s Shell) Add(args ...string) string {
	s.t.Helper()
	var added struct{ ID string }
	s.JSON(&added, append([]string{"add"}, args...)...)
	return added.ID
}

// Git runs git, which must succeed, and returns its trimmed output.
func (s Shell) Git(args ...string) string {
	s.t.Helper()
	return strings.TrimSpace(s.output("git", args))
}

func (s Shell) output(program string, args []string) string {
	s.t.Helper()
	r := s.Exec(program, args...)
	if r.Status != 0 {
		s.t.Fatalf("%s %.200q: exit %d\n%s%s", program, args, r.Status, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

func (s Shell) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
