package store

import (
	"context"
	"time"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// traceTimeout bounds the search for one missing file, which a read waits for.
const traceTimeout = 10 * time.Second

// Code returns the project's files as anchors see them.
func (w *Workspace) Code() *anchor.Tree {
	if w.code == nil {
		w.code = anchor.NewTree(w.Project.Root, w.trace)
	}
	return w.code
}

func (w *Workspace) trace(path, commit string) anchor.Trace {
	if !w.Project.InRepo {
		return anchor.Trace{}
	}
	ctx, cancel := context.WithTimeout(w.request, traceTimeout)
	defer cancel()
	trace, err := gitsync.Open(w.Project.Root).Trace(ctx, path, gitsync.Hash(commit))
	if err != nil {
		w.Warn(memex.Explain(err).Hint, "cannot tell whether %s was renamed: %v", path, err)
	}
	return trace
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
