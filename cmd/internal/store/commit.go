package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store/batch"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// A commit takes three steps, since git's hooks must not run under a lock. One
// Update writes the files, with a record of how to take them back. Then git
// runs. A second Update removes the record, and either clears the outbox or
// restores the files. After a crash, the next request takes the third step.

// Commit says what git is to do with the files that an Update changed in the work tree.
type Commit struct {
	// Names are further files of the memory directory, to commit as they are.
	Names   []string
	Message string
	// Verbatim is set for the user's own message, which gets no commit_prefix.
	Verbatim bool
	// Branch, if set, is made from HEAD for the commit.
	Branch string
	// Submitted memories then leave the outbox, and keep a private copy.
	Submitted []memex.ID
	// StageOnly ends a merge conflict in the files, and makes no commit.
	StageOnly bool
}

// record is a Commit under way.
type record struct {
	Commit
	Head      gitsync.Head
	Originals []batch.Original
	// Revisions are those written, by path. A hook may lay the same memory out anew.
	Revisions map[string]memex.Revision
}

// recordPath is one for each work tree and namespace.
func (c Checkout) recordPath() string {
	name := "commit-" + memex.ContentHash(c.Tree.Root+"\x00"+c.ws.Settings.Namespace) + ".json"
	return c.ws.Paths.lockFile(string(c.ws.Project.Key), name)
}

// Commit runs change as an Update of the project, and has git commit the result.
// If git fails, the files are put back. The hash is empty if they equal HEAD's.
func (t Turn) Commit(ctx context.Context, change func(*Tx) (Commit, error)) (hash gitsync.Hash, err error) {
	var r record
	if r.Head, err = t.Head(ctx); err != nil {
		return "", err
	}
	err = t.ws.Update(ctx, memex.Project, func(tx *Tx) (err error) {
		if r.Commit, err = change(tx); err != nil {
			return err
		}
		if !r.Verbatim {
			r.Message = tx.Settings.CommitPrefix + r.Message
		} else if err := tx.VetAgentText(memex.InRepo, r.Message); err != nil {
			return err
		}
		return t.begin(tx, &r)
	})
	if err != nil {
		t.dropEmptyFolders()
		return "", err
	}
	hash, err = t.runGit(ctx, r)
	settleErr := t.settle(context.WithoutCancel(ctx), r, err == nil) // also after Ctrl-C
	if err == nil && settleErr != nil {
		t.ws.Warn("the next command does that", "git is done, but the outbox is not cleared yet: %v", settleErr)
	}
	return hash, err
}

func (t Turn) begin(tx *Tx, r *record) error {
	r.Revisions = map[string]memex.Revision{}
	for _, path := range tx.tracked {
		change, _ := tx.batch.Planned(path)
		original, err := batch.Before(change)
		if err != nil {
			return err
		}
		r.Originals = append(r.Originals, original)
		r.Names = append(r.Names, filepath.Base(path))
		if f, err := t.Memories().dir.Parse(filepath.Base(path), change.Data); err == nil {
			r.Revisions[path] = f.Revision()
		}
	}
	slices.Sort(r.Names)
	r.Names = slices.Compact(r.Names)
	return tx.WriteJSON(t.recordPath(), r)
}

func (t Turn) runGit(ctx context.Context, r record) (gitsync.Hash, error) {
	if err := t.ws.store.config.Step(); err != nil {
		return "", err
	}
	if r.StageOnly {
		var paths []string
		for _, name := range r.Names {
			paths = append(paths, path.Join(t.Dir, name))
		}
		return "", t.Stage(ctx, paths...)
	}
	edits, err := t.Uncommitted(ctx, t.Dir)
	r.Names = slices.DeleteFunc(slices.Clone(r.Names), func(name string) bool { return edits[name] == "" })
	if err != nil || len(r.Names) == 0 {
		return "", err
	}
	return t.Repo.Commit(ctx, t.gitCommit(r))
}

func (t Turn) gitCommit(r record) gitsync.Commit {
	return gitsync.Commit{Dir: t.Dir, Names: r.Names, Message: r.Message, Branch: r.Branch}
}

// resume takes the third step for a process that did not live to.
func (t Turn) resume(ctx context.Context) error {
	data, err := os.ReadFile(t.recordPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var r record
	if err := cmp.Or(err, json.Unmarshal(data, &r)); err != nil {
		return memex.Errorf(memex.CodeUnreadable, "cannot read %s: %w", t.recordPath(), err).WithHint("delete it, then run `git status`")
	}
	if gitLock := filepath.Join(t.Tree.GitDir, "index.lock"); exists(gitLock) { // its git may have outlived it
		return memex.Errorf(memex.CodeGit, "git seems to be still at work").WithHint("if no git is running, delete %s", gitLock)
	}
	done, err := t.gitIsDone(ctx, r)
	if err != nil {
		return err
	}
	return t.settle(ctx, r, done)
}

func (t Turn) gitIsDone(ctx context.Context, r record) (bool, error) {
	if !r.StageOnly {
		return t.Recover(ctx, t.gitCommit(r), r.Head)
	}
	edits, err := t.Uncommitted(ctx, t.Dir)
	return !slices.ContainsFunc(r.Names, func(name string) bool { return edits[name] == gitsync.EditConflicted }), err
}

func (t Turn) settle(ctx context.Context, r record, done bool) error {
	if !done {
		defer t.dropEmptyFolders()
	}
	return t.ws.Update(ctx, memex.Project, func(tx *Tx) error {
		tx.RemoveFile(t.recordPath())
		if done {
			return tx.clearOutbox(r.Submitted, cmp.Or(r.Branch, r.Head.Branch))
		}
		for _, o := range r.Originals {
			f, err := t.Memories().dir.ReadFile(filepath.Base(o.Path))
			if o.Changed() || err == nil && f.Revision() == r.Revisions[o.Path] {
				tx.batch.Restore(o)
			}
		}
		return nil
	})
}

// clearOutbox swaps drafts for private copies, which outlive a deleted branch.
func (tx *Tx) clearOutbox(submitted []memex.ID, branch string) error {
	copies := tx.Source(source.Waiting)
	for _, id := range submitted {
		f, err := tx.Source(memex.InRepo).Read(id)
		if memex.HasCode(err, memex.CodeNotFound) { // what was committed is its deletion
			tx.RemoveFile(copies.PathOf(id))
		}
		if err != nil {
			continue // a draft stays until its text is known to be safe
		}
		if err := tx.NoteSubmitted(f.Memory, Wait{Branch: branch}); err != nil {
			return err
		}
	}
	return nil
}

// dropEmptyFolders takes back those that a first memory made.
func (c Checkout) dropEmptyFolders() {
	dir := c.Memories().Path
	for dir != c.Tree.Root && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
}
