package importexport

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// resolve returns the real path behind one that the user typed, which need not
// exist. CLAUDE.md is often a link to AGENTS.md, so links are followed; but a
// link in a repository came with the clone, and must not lead out of it.
func resolve(ws *store.Workspace, typed string) (string, error) {
	path := ws.Abs(typed)
	target, err := realPath(path)
	if err != nil || target == path {
		return target, err
	}
	root := ws.Project.Root
	if !ws.Project.InRepo || !formats.Within(root, path) {
		tree, ok := gitsync.Locate(filepath.Dir(path))
		if !ok {
			return target, nil
		}
		if root, err = filepath.EvalSymlinks(tree.Root); err != nil {
			return "", err
		}
	}
	if !formats.Within(root, target) {
		return "", memex.Errorf(memex.CodeInvalid, "%s is a symbolic link that leads out of its work tree", display(ws, path)).
			WithHint("if you trust it, name its target: %s", target)
	}
	return target, nil
}

// realPath resolves the links in the part of path that exists.
func realPath(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return target, err
	}
	if _, err := os.Lstat(path); err == nil {
		return "", memex.Errorf(memex.CodeNotFound, "%s is a symbolic link to nothing", path).WithHint("repair or delete it")
	}
	dir, err := realPath(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

// display shortens a path that lies below the request's directory.
func display(ws *store.Workspace, path string) string {
	if rel, err := filepath.Rel(ws.Dir, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
