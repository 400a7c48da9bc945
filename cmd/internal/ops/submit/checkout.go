// Package submit moves memories through review: from the personal store to the
// outbox, into the repository, and up to published. It also settles the
// conflicts that arise when two branches change one memory.
package submit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// checkout is the git work tree of a request.
type checkout struct {
	gitsync.Repo
	// dir is the repo's memory directory as git names it, and place as we do.
	dir   string
	place memex.Dir
}

// open refuses a request outside a repository, or one that may not see the project.
func open(ws *store.Workspace) (checkout, error) {
	tree, err := ws.Tree()
	return checkout{Repo: gitsync.Open(tree.Root), dir: ws.Settings.MemoryDir, place: ws.Place(memex.InRepo)}, err
}

// openToWrite also refuses a read-only request, before any git has run.
func openToWrite(ws *store.Workspace) (checkout, error) {
	if err := ws.Writable(); err != nil {
		return checkout{}, err
	}
	return open(ws)
}

// idOf returns the id of a memory's file, given by name or by path.
func idOf(file string) (memex.ID, bool) {
	stem, _ := memex.Stem(filepath.Base(file))
	id, err := memex.ParseID(stem)
	return id, err == nil
}

// actor is who takes a step: the name that was given, else git's.
func (c checkout) actor(ctx context.Context, given string) (name string, err error) {
	if given != "" {
		return given, nil
	}
	if name, err = c.UserName(ctx); err == nil && name == "" {
		err = memex.Errorf(memex.CodeState, "git does not know your name, which the review record needs").
			WithHint(`git config --global user.name "Your Name"`)
	}
	return name, err
}

// change is a commit of memories.
type change struct {
	// write are put in the repo first; names are files to commit as they are.
	write []memex.Memory
	names []string

	message, branch string
}

// commit makes the change whole, or else leaves the work tree as it was. The
// hash is empty if the files turn out to equal HEAD's.
func (c checkout) commit(ctx context.Context, tx *store.Tx, ch change) (gitsync.Hash, error) {
	if err := c.CanCommit(ctx, ch.branch); err != nil {
		return "", err
	}
	restore, err := c.backUp(ch.write)
	if err != nil {
		return "", err
	}
	hash, err := c.writeAndCommit(ctx, tx, ch)
	if err != nil {
		defer tx.Refresh()
		return "", errors.Join(err, restore())
	}
	return hash, nil
}

func (c checkout) writeAndCommit(ctx context.Context, tx *store.Tx, ch change) (gitsync.Hash, error) {
	files, err := tx.PutAll(memex.InRepo, ch.write)
	if err != nil {
		return "", err
	}
	names := slices.Clone(ch.names)
	for _, f := range files {
		names = append(names, filepath.Base(f.Path))
	}
	edits, err := c.Uncommitted(ctx, c.dir)
	if err != nil {
		return "", err
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return edits[name] == "" })
	if len(names) == 0 {
		return "", nil
	}
	return c.Commit(ctx, gitsync.Commit{Dir: c.dir, Names: names, Message: ch.message, Branch: ch.branch})
}

// backUp returns the way back to the present files of the given memories.
func (c checkout) backUp(memories []memex.Memory) (restore func() error, err error) {
	var missingDirs []string
	for dir := c.place.Path; !exists(dir); dir = filepath.Dir(dir) {
		missingDirs = append(missingDirs, dir)
	}
	var old []durable.File
	var missing []string
	for _, m := range memories {
		path := c.place.PathOf(m.ID)
		switch data, _, err := memex.ReadRegular(path, memex.MaxFileBytes); {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, path)
		case err != nil:
			return nil, err
		default:
			old = append(old, durable.File{Name: filepath.Base(path), Data: data})
		}
	}
	return func() error {
		err := durable.WriteAll(c.place.Path, old, durable.Shared)
		for _, path := range missing {
			err = errors.Join(err, durable.Remove(path))
		}
		for _, dir := range missingDirs {
			_ = os.Remove(dir) // it stays if a hook put something in it
		}
		return err
	}, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
