package learn

import (
	"context"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/evidence"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
)

// fromHistory reads each commit once, and then the changes of the best few.
func fromHistory(
	ctx context.Context, ws *store.Workspace, tree evidence.Tree, since time.Time, progress func(done, total int),
) ([]evidence.Item, error) {
	repo := gitsync.Open(ws.Project.Root)
	head, err := repo.Resolve(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	if head == "" {
		ws.Warn("run it again once there is some history", "this repository has no commits yet, so there is no history to learn from")
		return nil, nil
	}
	total, err := repo.LogLength(ctx, head, since)
	if err != nil {
		return nil, err
	}
	if shallow, _ := repo.Shallow(ctx); shallow { // git has just worked
		ws.Warn("`git fetch --unshallow` gets the rest", "this is a shallow clone, so most of the history is missing")
	}
	if total == 0 {
		ws.Warn("give an earlier --since, or none", "the history has no commits since %s", since.Format(time.DateOnly))
	}
	history, done := evidence.NewHistory(tree), 0
	err = repo.Log(ctx, head, since, func(commit gitsync.LogEntry) {
		history.Add(commit)
		done++
		if progress != nil {
			progress(done, total)
		}
	})
	if err != nil {
		return nil, err
	}
	commits, files := history.Best()
	if err := repo.AddedLines(ctx, commits, files, history.AddLine); err != nil {
		ws.Warn("a partial clone lacks old files; check each item against the code", "cannot tell which changes still stand: %v", err)
	}
	return history.Items(), nil
}
