package gitsync

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/open-memex/open-memex/memex"
)

// localTimeout bounds a command that needs neither the network nor a hook.
const localTimeout = 2 * time.Minute

// command is one run of the git binary.
type command struct {
	args  []string
	stdin []byte
	// stdout, if set, takes output that is too large to hold.
	stdout io.Writer
	// env is added to ours.
	env []string
	// timeout is localTimeout unless set.
	timeout time.Duration
	// attended lets a signing key or hook ask the person at our terminal, if there is one.
	attended bool
}

// exitError is the cause of the error of a git that ran and failed.
type exitError struct {
	code int
	// output is git's standard error, or its standard output if it wrote only that.
	output string
}

func (e *exitError) Error() string {
	var lines []string
	for line := range strings.Lines(e.output) {
		line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "fatal: "), "error: ")
		if line != "" && !strings.HasPrefix(line, "hint:") {
			lines = append(lines, line)
		}
	}
	// A hook may print a whole build log, which ends with the cause.
	const mostLines, mostBytes = 8, 1000
	text := strings.Join(lines[max(0, len(lines)-mostLines):], "; ")
	text = strings.ToValidUTF8(text[max(0, len(text)-mostBytes):], "")
	return cmp.Or(text, fmt.Sprintf("exit status %d", e.code))
}

// exitCode returns the status with which git failed, or -1 if err has another cause.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	return -1
}

// git runs a local command and returns its standard output.
func (r Repo) git(ctx context.Context, args ...string) ([]byte, error) {
	return r.run(ctx, command{args: args})
}

// lookup runs a command that prints one line, or says "there is none" by exiting with 1.
func (r Repo) lookup(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, args...)
	if exitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// run returns git's standard output, also when it fails. The child never gets
// our standard streams, which may carry a protocol. The error is a *memex.Error
// that wraps an *exitError, context.DeadlineExceeded or exec.ErrNotFound.
func (r Repo) run(ctx context.Context, c command) ([]byte, error) {
	timeout := cmp.Or(c.timeout, localTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", c.args...)
	cmd.Dir, cmd.Env = r.root, append(environment(), c.env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(c.stdin), &stdout, &stderr
	if c.stdout != nil {
		cmd.Stdout = c.stdout
	}
	cmd.WaitDelay = 2 * time.Second // a hook's background job may hold the pipes open
	supervise(cmd, c.attended && term.IsTerminal(int(os.Stdin.Fd())))

	err := cmd.Run()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch name := "git " + c.verb(); {
	case err == nil || cmd.ProcessState != nil && cmd.ProcessState.Success():
		return stdout.Bytes(), nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, memex.Errorf(memex.CodeGit, "this needs git: %w", exec.ErrNotFound).WithHint("install git and put it on your PATH")
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, memex.Errorf(memex.CodeGit, "%s did not finish within %s: %w", name, timeout, ctx.Err()).
			WithHint("run `%s` yourself to see what it waits for", name)
	case ctx.Err() != nil:
		return nil, memex.Errorf(memex.CodeGit, "%s was interrupted: %w", name, ctx.Err()).WithHint("run the command again")
	case ran:
		cause := &exitError{code: exit.ExitCode(), output: cmp.Or(stderr.String(), stdout.String())}
		return stdout.Bytes(), memex.Errorf(memex.CodeGit, "%s failed: %w", name, cause).WithHint("fix what git reports, then run the command again")
	default:
		return nil, memex.Errorf(memex.CodeGit, "cannot start git: %w", err).WithHint("check that `git status` works in %s", r.root)
	}
}

// verb is git's subcommand. Messages name no more, since a URL may hold a password.
func (c command) verb() string {
	for i, arg := range c.args {
		if !strings.HasPrefix(arg, "-") && (i == 0 || c.args[i-1] != "-c") {
			return arg
		}
	}
	return ""
}

// environment is ours without the variables by which a git that started us,
// as a hook or an alias, would point the child at another repository or index.
func environment() []string {
	env := environWithout(
		"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_LITERAL_PATHSPECS",
	)
	return append(env,
		"GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "GIT_EDITOR=:", // fail rather than wait for an answer
		"GIT_OPTIONAL_LOCKS=0", // a read must not take index.lock from the user's git
		"LANGUAGE=en",
	)
}

func environWithout(names ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(names, name)
	})
}

// maxRecordBytes is how much is kept of a commit's message, or of a line of a file.
const maxRecordBytes = 64 << 10

// readUpTo is ReadString that drops what does not fit in the reader's buffer.
func readUpTo(out *bufio.Reader, end byte) (string, error) {
	start, err := out.ReadSlice(end)
	record := string(start)
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = out.ReadSlice(end)
	}
	return record, err
}

// stream runs c while read takes its output.
func (r Repo) stream(ctx context.Context, c command, read func(*bufio.Reader)) error {
	out, in := io.Pipe()
	c.stdout, c.timeout = in, cmp.Or(c.timeout, time.Hour)
	c.env = append(c.env, "GIT_FLUSH=0") // or git writes each commit by itself
	done := make(chan error, 1)
	go func() {
		defer func() { _ = in.Close() }()
		_, err := r.run(ctx, c)
		done <- err
	}()
	read(bufio.NewReaderSize(out, maxRecordBytes))
	_ = out.Close()
	return <-done
}
