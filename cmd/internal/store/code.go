package store

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Code returns the project's files as anchors see them.
func (w *Workspace) Code() *anchor.Tree {
	if w.code == nil {
		w.code = anchor.NewTree(w.Project.Root, w.trace)
	}
	return w.code
}

// Anchor turns specs such as "pay/retry.go:40-58" into anchors on today's code.
func (w *Workspace) Anchor(specs []string) ([]memex.Anchor, error) {
	if len(specs) == 0 {
		return nil, nil
	}
	anchors, commit := make([]memex.Anchor, len(specs)), w.AnchorCommit()
	for i, spec := range specs {
		var err error
		if anchors[i], err = w.Code().Make(w.Dir, spec); err != nil {
			return nil, err
		}
		anchors[i].Commit = commit
	}
	return anchors, nil
}

// AnchorCommit names HEAD for a new anchor. An anchor works without it, so
// where git cannot say, it is empty.
func (w *Workspace) AnchorCommit() string {
	const digits = 12
	if !w.Project.InRepo {
		return ""
	}
	head, _ := gitsync.Open(w.Project.Root).Resolve(w.request, "HEAD")
	return string(head[:min(len(head), digits)])
}

// FromTop returns each file as anchors name it. A relative one may be meant
// from the working directory or, as agents do, from the top of the work tree.
func (w *Workspace) FromTop(files []string) []string {
	var paths []string
	for _, file := range files {
		if file = strings.TrimSpace(file); file == "" {
			continue
		}
		if !filepath.IsAbs(file) {
			if clean := path.Clean(anchor.CleanPath(file)); clean != "." {
				paths = append(paths, clean)
			}
			file = filepath.Join(w.Dir, file)
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
			file = filepath.Join(dir, filepath.Base(file))
		}
		if relative, err := filepath.Rel(w.Project.Root, file); err == nil {
			paths = append(paths, filepath.ToSlash(relative))
		}
	}
	return paths
}
