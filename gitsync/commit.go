package gitsync

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/open-memex/open-memex/memex"
)

// commitTimeout leaves room for hooks that run a test suite.
const commitTimeout = 10 * time.Minute

// Commit is a commit to make.
type Commit struct {
	// Dir and Names are its files, as they are on disk: new, changed or deleted.
	Dir     string
	Names   []string
	Message string
	// Branch, unless it is empty or checked out, is first created at HEAD.
	Branch string
}

func (c Commit) paths() []string {
	paths := make([]string, len(c.Names))
	for i, name := range c.Names {
		paths[i] = path.Join(c.Dir, name)
	}
	return paths
}

// Commit commits only c's files, with the user's hooks, signing and identity.
// Whatever else is staged stays staged, and whatever else a hook stages is left
// out. If it fails, HEAD, the branches and the index are as they were.
func (r Repo) Commit(ctx context.Context, c Commit) (Hash, error) {
	before, err := r.Head(ctx)
	if err != nil {
		return "", err
	}
	if err := r.CanCommit(ctx, c.Branch); err != nil {
		return "", err
	}
	paths := c.paths()
	announced, err := r.untracked(ctx, c.Dir, paths)
	if err != nil {
		return "", err
	}
	release, err := r.reserveRoom()
	if err != nil {
		return "", err
	}
	err = r.announce(ctx, announced)
	if err == nil && c.Branch != "" && c.Branch != before.Branch {
		_, err = r.git(ctx, "switch", "--quiet", "--no-track", "--create", c.Branch)
	}
	if err == nil {
		err = r.commit(ctx, withPaths(command{args: []string{"commit", "--quiet", "--only", "--message", c.Message}}, paths))
	}
	release()

	// What follows must happen also when the user has pressed Ctrl-C.
	ctx = context.WithoutCancel(ctx)
	if err == nil || r.committed(ctx, c, before) { // at worst, a post-commit hook was cut short
		if err = r.confine(ctx, before.Commit, paths); err == nil {
			return r.Resolve(ctx, "HEAD")
		}
	}
	return "", errors.Join(err, r.unbranch(ctx, before, c.Branch), r.withdraw(ctx, announced))
}

// CanCommit reports what is known to stand in the way of a commit on branch, or
// on the current one if that is empty.
func (r Repo) CanCommit(ctx context.Context, branch string) error {
	head, err := r.Head(ctx)
	if err != nil {
		return err
	}
	if op := r.operation(ctx); op != "" {
		return memex.Errorf(memex.CodeState, "git is in the middle of a %s", op).WithHint("finish it with `git %s --continue`, or abort it", op)
	}
	switch {
	case branch == "" && head.Branch == "":
		return memex.Errorf(memex.CodeState, "HEAD is detached, so no branch would hold the commit").
			WithHint("switch to a branch, or have `open-memex submit --branch NAME` make one")
	case branch == "" || branch == head.Branch:
		return nil
	}
	if err := CheckBranchName(branch); err != nil {
		return err
	}
	existing, err := r.Resolve(ctx, "refs/heads/"+branch)
	if existing != "" {
		return memex.Errorf(memex.CodeState, "the branch %s already exists", branch).WithHint("switch to it first, or choose another name")
	}
	return err
}

// CheckBranchName refuses a name that git would refuse, or take for an option.
func CheckBranchName(name string) error {
	if plumbing.NewBranchReferenceName(name).Validate() != nil || name == "HEAD" || strings.HasPrefix(name, "-") {
		return memex.Errorf(memex.CodeInvalid, "%q is not a branch name", name).WithHint("use a name such as memory/retries")
	}
	return nil
}

// untracked returns those of paths in dir that are on disk but not in the index.
func (r Repo) untracked(ctx context.Context, dir string, paths []string) ([]string, error) {
	out, err := r.git(ctx, append([]string{"ls-files", "-z", "--others", "--"}, literal(dir)...)...)
	others := map[string]bool{}
	for _, other := range records(out) {
		others[other] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !others[p] }), err
}

// announce makes new files known to git, as `commit --only` demands, without
// staging them: after a crash the user's own commit would not take them along.
func (r Repo) announce(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	args := []string{"add", "--intent-to-add"}
	if sparse, _ := r.lookup(ctx, "config", "--type=bool", "core.sparseCheckout"); sparse == "true" {
		args = []string{"add", "--sparse"} // git 2.39 crashes on an intent to add outside a sparse index's cone
	}
	_, err := r.run(ctx, withPaths(command{args: args}, paths))
	if exit, ok := errors.AsType[*exitError](err); ok && strings.Contains(exit.output, "ignored by") {
		return memex.Errorf(memex.CodeGit, "git ignores %s, so it cannot be committed", paths[0]).
			WithHint("`git check-ignore -v %s` names the rule to remove", paths[0])
	}
	return err
}

// commit runs a git command that makes a commit.
func (r Repo) commit(ctx context.Context, c command) error {
	c.args = append(anyLineEnds(), c.args...)
	c.timeout = commitTimeout
	c.attended = true
	// A runner of GitHub Actions has no identity of its own.
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		if email, _ := r.Config(ctx, "user.email"); email == "" {
			bot := []string{"-c", "user.name=github-actions[bot]", "-c", "user.email=41898282+github-actions[bot]@users.noreply.github.com"}
			c.args = append(bot, c.args...)
		}
	}
	_, err := r.run(ctx, c)
	return err
}

// withPaths passes paths on standard input, since a command line is short on Windows.
func withPaths(c command, paths []string) command {
	c.args = append(c.args, "--pathspec-from-file=-", "--pathspec-file-nul")
	c.stdin = []byte(strings.Join(literal(paths...), "\x00"))
	return c
}

// UserName returns the name under which git would commit, or "".
func (r Repo) UserName(ctx context.Context) (string, error) {
	name, err := r.Config(ctx, "user.name")
	return cmp.Or(name, os.Getenv("GIT_AUTHOR_NAME")), err
}
