package store

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/lock"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Checkout is the git work tree of a request.
type Checkout struct {
	gitsync.Repo
	// Tree has the paths. Dir is the memory directory as git names it.
	Tree gitsync.Tree
	Dir  string

	ws *Workspace
}

// Checkout refuses a request outside a repository, or one that may not see the project.
func (w *Workspace) Checkout() (Checkout, error) {
	if _, err := w.Access.Narrow(memex.Project); err != nil {
		return Checkout{}, err
	}
	if !w.Project.InRepo {
		return Checkout{}, memex.Errorf(memex.CodeNoProject, "%s is not in a git repository, and shared memories live in one", w.Dir).
			WithHint("run it inside a work tree, name one with -C DIR, or start one with `git init`")
	}
	c := Checkout{Repo: gitsync.Open(w.Project.Root), Tree: w.Project.tree, Dir: w.Settings.MemoryDir, ws: w}
	return c, w.Project.refusal
}

// WritableCheckout is Checkout that first refuses a request that may change nothing.
func (w *Workspace) WritableCheckout() (Checkout, error) {
	c, err := w.Checkout()
	return c, cmp.Or(w.Access.Writable(), err)
}

// Memories returns the source that the work tree holds.
func (c Checkout) Memories() Source { return c.ws.Source(memex.InRepo) }

// Actor is who takes a step of review: the name that was given, else git's.
func (c Checkout) Actor(ctx context.Context, given string) (name string, err error) {
	if given = strings.TrimSpace(given); given != "" {
		return given, nil
	}
	if name, err = c.UserName(ctx); err == nil && name == "" {
		err = memex.Errorf(memex.CodeState, "git does not know your name, which the review record needs").
			WithHint(`git config --global user.name "Your Name"`)
	}
	return name, err
}

// Uncommitted is a memory's file that differs from HEAD.
type Uncommitted struct {
	ID     memex.ID     `json:"id"`
	Path   string       `json:"path"`
	Change gitsync.Edit `json:"change"`
	// Content is empty if the file is gone or cannot be read.
	Content string `json:"content,omitempty"`
}

// Conflicted reports whether the file waits for a merge rather than for a commit.
func (u Uncommitted) Conflicted() bool { return u.Change == gitsync.EditConflicted }

// Changes returns the memories that differ from HEAD, in the order of their files.
func (c Checkout) Changes(ctx context.Context) ([]Uncommitted, error) {
	edits, err := c.Uncommitted(ctx, c.Dir)
	repo, changes := c.Memories(), []Uncommitted{}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		if id, ok := rules.IDOf(name); ok {
			f, _ := repo.dir.ReadFile(name) // the index reports what cannot be read
			changes = append(changes, Uncommitted{id, filepath.Join(repo.Path, name), edits[name], f.Content})
		}
	}
	return changes, err
}

// Turn is the right to have git change the work tree. Git refuses a second such
// command at once, so ours queue. No other write waits for a Turn, and git's
// hooks may therefore save memories.
type Turn struct {
	Checkout
	// End passes the turn on.
	End lock.Release
}

// TakeTurn waits for the Turn, and settles a commit that a killed process left.
func (w *Workspace) TakeTurn(ctx context.Context) (Turn, error) {
	c, err := w.WritableCheckout()
	if err != nil {
		return Turn{}, err
	}
	wait := ctx
	if w.Getenv("GIT_INDEX_FILE") != "" { // a commit hook would wait for its own commit
		wait = lock.NoWait()
	}
	t := Turn{Checkout: c}
	if t.End, err = lock.Take(wait, c.turnLock()); err != nil {
		return Turn{}, err
	}
	if err := t.resume(ctx); err != nil {
		t.End()
		return Turn{}, err
	}
	return t, nil
}

// Save runs change as an Update of the project or, if commit is set, as a Commit in a Turn of its own.
func (c Checkout) Save(ctx context.Context, commit bool, change func(*Tx) (Commit, error)) (gitsync.Hash, error) {
	if !commit {
		return "", c.ws.Update(ctx, memex.Project, func(tx *Tx) error {
			_, err := change(tx)
			return err
		})
	}
	turn, err := c.ws.TakeTurn(ctx)
	if err != nil {
		return "", err
	}
	defer turn.End()
	if err := c.CanCommit(ctx, ""); err != nil {
		return "", err
	}
	return turn.Commit(ctx, change)
}

func (c Checkout) turnLock() string {
	return c.ws.Paths.lockFile(string(c.ws.Project.Key), "git-"+memex.ContentHash(c.Tree.Root))
}

func (c Checkout) recover(ctx context.Context) error {
	end, err := lock.Take(lock.NoWait(), c.turnLock())
	if err != nil {
		return err
	}
	defer end()
	return Turn{Checkout: c}.resume(ctx)
}
