package gitsync

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Recover is for a Commit whose process was killed; before is the Head that it
// began at. Unless the commit was made, the new branch and index entries go.
// No file is touched, and no commit that anyone has made since.
func (r Repo) Recover(ctx context.Context, c Commit, before Head) (made bool, err error) {
	if r.committed(ctx, c, before) {
		return true, nil
	}
	tracked, err := r.Files(ctx, before.Commit, c.Dir)
	if err != nil {
		return false, err
	}
	announced := slices.DeleteFunc(c.paths(), func(p string) bool { return tracked[path.Base(p)] != "" })
	return false, errors.Join(r.unbranch(ctx, before, c.Branch), r.withdraw(ctx, announced))
}

// committed reports whether git made the commit although it did not end well.
func (r Repo) committed(ctx context.Context, c Commit, before Head) bool {
	tip, _ := r.Resolve(ctx, "refs/heads/"+cmp.Or(c.Branch, before.Branch)) // without one, nothing was made
	then, thenErr := r.Files(ctx, before.Commit, c.Dir)
	now, nowErr := r.Files(ctx, tip, c.Dir)
	changed := func(name string) bool { return now[name] != then[name] }
	return tip != "" && thenErr == nil && nowErr == nil && slices.ContainsFunc(c.Names, changed)
}

// reserveRoom holds the disk space that it takes to undo a commit, since git
// writes a new index and new refs before it lets go of the old.
func (r Repo) reserveRoom() (release func(), err error) {
	gitDir, _ := gitDirOf(r.root)
	size := int64(64 << 10)
	if index, err := os.Stat(filepath.Join(gitDir, "index")); err == nil {
		size += index.Size()
	}
	file, err := os.CreateTemp(gitDir, "open-memex-room-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // so that a crash leaves nothing, where an open file may be removed
	release = func() { _, _ = file.Close(), os.Remove(file.Name()) }
	if _, err = io.CopyN(file, rand.Reader, size); err != nil { // zeros might take no space
		release()
	}
	return release, err
}

// confine puts right what a hook staged while paths were committed on top of
// parent. Git takes that into the commit, but not into the user's index.
func (r Repo) confine(ctx context.Context, parent Hash, paths []string) error {
	// The commit stands even if another git has the index just now.
	defer func() { _, _ = r.run(ctx, withPaths(command{args: []string{"reset", "--quiet"}}, paths)) }()

	changes, err := r.changes(ctx, "diff-tree", "-r", "--root", "--no-commit-id", "HEAD", "--")
	stray := slices.IndexFunc(changes, func(c FileChange) bool { return !slices.Contains(paths, c.Path) })
	if err != nil || stray < 0 {
		return err
	}
	if below, err := r.Resolve(ctx, "HEAD^"); err != nil || below != parent {
		return err // a later commit, which is not ours to change
	}
	if err = r.amendTo(ctx, parent, paths); err == nil {
		return nil
	}
	back := []string{"update-ref", "HEAD", string(parent)}
	if parent == "" {
		back = []string{"update-ref", "-d", "HEAD"}
	}
	_, backErr := r.git(ctx, back...)
	return errors.Join(memex.Errorf(memex.CodeGit, "the commit is undone, since a hook added %s to it: %w", changes[stray].Path, err).
		WithHint("commit or stash that file, then run the command again"), backErr)
}

// amendTo makes the last commit differ from parent in paths alone. The hooks have had their say.
func (r Repo) amendTo(ctx context.Context, parent Hash, paths []string) error {
	dir, err := os.MkdirTemp("", "open-memex-index-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	apart := func(args ...string) command {
		return command{
			args: append([]string{"-c", "core.hooksPath=" + dir}, args...),
			env:  []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")},
		}
	}
	if _, err := r.run(ctx, apart("read-tree", cmp.Or(string(parent), "--empty"))); err != nil {
		return err
	}
	if _, err := r.run(ctx, withPaths(apart("reset", "--quiet"), paths)); err != nil {
		return err
	}
	return r.commit(ctx, apart("commit", "--quiet", "--amend", "--no-edit", "--cleanup=verbatim"))
}

// withdraw undoes announce. It leaves a locked index alone if announce never got at it.
func (r Repo) withdraw(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	if still, err := r.untracked(ctx, path.Dir(paths[0]), paths); err == nil && len(still) == len(paths) {
		return nil
	}
	_, err := r.run(ctx, command{args: []string{"update-index", "--force-remove", "-z", "--stdin"}, stdin: []byte(strings.Join(paths, "\x00") + "\x00")})
	return err
}

// unbranch takes back a branch that was made from a Head and got no commit, without touching a file.
func (r Repo) unbranch(ctx context.Context, from Head, branch string) error {
	if branch == "" || branch == from.Branch {
		return nil
	}
	tip, err := r.Resolve(ctx, "refs/heads/"+branch)
	if err != nil || tip != from.Commit {
		return err
	}
	back := []string{"symbolic-ref", "HEAD", "refs/heads/" + from.Branch}
	if from.Branch == "" {
		back = []string{"update-ref", "--no-deref", "HEAD", string(from.Commit)}
	}
	now, err := r.Head(ctx)
	if err == nil && now.Branch == branch {
		_, err = r.git(ctx, back...)
	}
	if err == nil && tip != "" {
		_, err = r.git(ctx, "update-ref", "-d", "refs/heads/"+branch, string(tip))
	}
	return err
}
