package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// lab is one run: a scratch folder, the program under test and the report.
type lab struct {
	options
	ctx       context.Context
	scratch   string
	out, log  io.Writer
	prose     []string
	modelFile string
	stores    map[int]*store
}

func newLab(ctx context.Context, opts options, out, log io.Writer) (*lab, error) {
	scratch, err := os.MkdirTemp("", "open-memex-bench-")
	if err != nil {
		return nil, err
	}
	l := &lab{options: opts, ctx: ctx, scratch: scratch, out: out, log: log, stores: map[int]*store{}}
	if l.binary == "" {
		l.logf("building open-memex")
		l.binary = filepath.Join(scratch, "open-memex.exe")
		err = l.build(l.binary)
	} else if l.binary, err = exec.LookPath(l.binary); err == nil {
		l.binary, err = filepath.Abs(l.binary)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *lab) close() {
	if err := os.RemoveAll(l.scratch); err != nil {
		l.logf("%v", err)
	}
}

// A report that cannot be written is missed soon enough.
func (l *lab) printf(format string, args ...any) { _, _ = fmt.Fprintf(l.out, format, args...) }

func (l *lab) logf(format string, args ...any) { _, _ = fmt.Fprintf(l.log, format+"\n", args...) }

// table prints a title and the head of a Markdown table; row continues it.
func (l *lab) table(title string, columns ...string) {
	l.printf("\n### %s\n\n", title)
	l.row(columns...)
	l.printf("|---%s|\n", strings.Repeat("|--:", len(columns)-1))
}

func (l *lab) row(cells ...string) { l.printf("| %s |\n", strings.Join(cells, " | ")) }

// has reports whether a rival is installed, and says so if it is not.
func (l *lab) has(program string) bool {
	_, err := exec.LookPath(program)
	if err != nil {
		l.logf("%s is not installed, so it is left out", program)
	}
	return err == nil
}

// user is a home and a repository that know nothing of the real ones.
type user struct {
	lab       *lab
	home, dir string
}

func (l *lab) newUser() (*user, error) {
	home, err := os.MkdirTemp(l.scratch, "user-")
	if err != nil {
		return nil, err
	}
	u := &user{lab: l, home: home, dir: filepath.Join(home, "project")}
	if err := os.Mkdir(u.dir, 0o750); err != nil {
		return nil, err
	}
	return u, u.git("init", "-q", "-b", "main")
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.lab.ctx, program, args...)
	cmd.Dir = u.dir
	cmd.Env = []string{
		"HOME=" + u.home, "USERPROFILE=" + u.home, "OPEN_MEMEX_HOME=" + filepath.Join(u.home, "data"), "GIT_CONFIG_NOSYSTEM=1",
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
	}
	return cmd
}

// memex prepares a run of the program under test.
func (u *user) memex(args ...string) *exec.Cmd { return u.command(u.lab.binary, args...) }

// hook prepares a run of a program's hook, as Claude Code starts it.
func (u *user) hook(binary string, event object) *exec.Cmd {
	input, _ := json.Marshal(event) // strings and numbers always encode
	cmd := u.command(binary, "hook", "claude")
	cmd.Stdin = bytes.NewReader(input)
	return cmd
}

func (u *user) git(args ...string) error {
	identity := []string{"-c", "user.name=Ann Lee", "-c", "user.email=ann@example.com", "-c", "gc.auto=0"}
	_, err := output(u.command("git", append(identity, args...)...))
	return err
}

// write puts a memory into the work tree, without waiting for the disk as memex.Dir would.
func (u *user) write(m memex.Memory) error {
	data, err := memex.Encode(m)
	if err != nil {
		return err
	}
	dir := filepath.Join(u.dir, ".memex", "memories")
	return cmp.Or(os.MkdirAll(dir, 0o750), os.WriteFile(filepath.Join(dir, string(m.ID)+".yaml"), data, 0o600))
}

// output runs cmd, which must succeed.
func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%.120s: %w: %.500s", strings.Join(cmd.Args, " "), err, stderr.String())
	}
	return stdout.String(), nil
}

const module = "github.com/open-memex/open-memex"

// build builds the program as .goreleaser.yaml does a release.
func (l *lab) build(binary string, flags ...string) error {
	args := slices.Concat([]string{"build", "-tags", "urfave_cli_no_docs", "-o", binary}, flags, []string{module + "/cmd/open-memex"})
	build := exec.CommandContext(l.ctx, "go", args...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err := output(build)
	return err
}
