package store

import (
	"context"
	"strings"
	"time"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// traceTimeout bounds the search for one missing file, which a read waits for.
const traceTimeout = 10 * time.Second

// staleCache holds what staleness learns during one request.
type staleCache struct {
	code   *anchor.Tree
	doubts map[memex.Scope]doubts
}

// Code returns the project's files as anchors see them.
func (w *Workspace) Code() *anchor.Tree {
	if w.stale.code == nil {
		w.stale.code = anchor.NewTree(w.Project.Root, w.trace)
	}
	return w.stale.code
}

func (w *Workspace) trace(path, commit string) anchor.Trace {
	if !w.Project.InRepo {
		return anchor.Trace{}
	}
	ctx, cancel := context.WithTimeout(context.Background(), traceTimeout)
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
	head, _ := gitsync.Open(w.Project.Root).Resolve(context.Background(), "HEAD")
	return string(head[:min(len(head), digits)])
}

// Stale returns the reasons to doubt a memory, if there are any. It opens the
// file only of one that has anchors.
func (w *Workspace) Stale(e index.Entry) string {
	f := memex.File{Memory: memex.Memory{ID: e.ID}, Location: e.Location}
	if len(e.AnchorPaths) > 0 {
		if read, err := w.Read(e); err == nil {
			f = read
		}
	}
	return w.staleness(f)
}

func (w *Workspace) staleness(f memex.File) string {
	var reasons []string
	if doubt := w.Doubt(f.Location.Scope(), f.ID); doubt != "" {
		reasons = append(reasons, "flagged: "+doubt)
	}
	// An imported personal memory may have anchors, but into no project in particular.
	if f.Location != memex.InPersonal {
		for _, a := range f.Anchors {
			if found := w.Code().Check(a); found.Stale != "" {
				reasons = append(reasons, found.Stale)
			}
		}
	}
	return strings.Join(reasons, "; ")
}
