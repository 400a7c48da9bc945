package store

import (
	"context"
	"time"

	"github.com/open-memex/open-memex/gitsync"
)

// Branch returns the branch that is checked out, or "".
func (w *Workspace) Branch() string {
	if !w.Project.InRepo {
		return ""
	}
	head, _ := gitsync.Open(w.Project.Root).Head(w.request)
	return head.Branch
}

// BranchFiles returns the files that this branch has changed, committed or not.
// It returns none if git cannot say at once.
func (w *Workspace) BranchFiles() (files []string) {
	ctx, cancel := context.WithTimeout(w.request, time.Second)
	defer cancel()
	if !w.Project.InRepo || w.Access.Guest {
		return nil
	}
	repo := gitsync.Open(w.Project.Root)
	head, err := repo.Head(ctx)
	if err != nil || head.Commit == "" {
		return nil
	}
	base := head.Commit
	if main, err := repo.DefaultBranch(ctx); err == nil && head.Branch != "" && main.Name != head.Branch {
		if fork, err := repo.MergeBase(ctx, main.Commit, head.Commit); err == nil && fork != "" {
			base = fork
		}
	}
	changes, _ := repo.ChangedSince(ctx, base)
	for _, change := range changes {
		if !w.IsMemoryFile(change.Path) {
			files = append(files, change.Path)
		}
	}
	return files
}
