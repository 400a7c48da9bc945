package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Project is the work tree around a request or, outside one, its directory.
type Project struct {
	Key    gitsync.ProjectKey
	Root   string
	InRepo bool

	tree gitsync.Tree
	// refusal is why the repository's memories may be neither read nor written.
	refusal error
}

func projectAt(dir string) Project {
	if tree, ok := gitsync.Locate(dir); ok {
		return Project{Key: tree.ProjectKey(), Root: tree.Root, InRepo: true, tree: tree}
	}
	return Project{Key: gitsync.KeyOfDir(dir), Root: dir}
}

// absoluteDir resolves links as git does, so that one folder has one key.
func absoluteDir(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if err == nil {
		var info fs.FileInfo
		if info, err = os.Stat(abs); err == nil && !info.IsDir() {
			err = errors.New("not a directory")
		}
	}
	if err != nil {
		return "", memex.Errorf(memex.CodeUsage, "cannot work in %.500q: %w", dir, err).WithHint("name an existing directory with -C DIR")
	}
	return abs, nil
}

// refuseLinks fails if the way to dir, a path from the top, passes a symbolic
// link: a cloned repository must not lead us out of itself.
func (p Project) refuseLinks(dir string) error {
	path := p.Root
	for part := range strings.SplitSeq(filepath.ToSlash(dir), "/") {
		path = filepath.Join(path, part)
		if info, err := os.Lstat(path); err == nil && !info.IsDir() {
			return memex.Errorf(memex.CodeUnreadable, "%s is not a plain directory, and links are never followed", path).
				WithHint("replace it with a directory to use the repository's memories")
		}
	}
	return nil
}

// refuseHomeless keeps an agent that was started in the home or root directory
// from filing drafts under a project that is none.
func (p Project) refuseHomeless(home string) error {
	if resolved, err := filepath.EvalSymlinks(home); err == nil {
		home = resolved
	}
	if p.Root != home && filepath.Dir(p.Root) != p.Root {
		return nil
	}
	return memex.Errorf(memex.CodeNoProject, "there is no project here: open-memex was started in %s", p.Root).
		WithHint("save it with scope personal, or start open-memex in the project or with -C DIR")
}
