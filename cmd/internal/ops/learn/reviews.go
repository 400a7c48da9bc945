package learn

import (
	"context"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/evidence"
	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// fromReviews only warns of a forge that cannot be asked, since the other evidence stands without it.
func fromReviews(ctx context.Context, ws *store.Workspace, tree evidence.Tree, since time.Time) []evidence.Item {
	const mostComments = 1000
	var said []review.Comment
	hub, err := forge.Connect(ctx, ws)
	if err == nil {
		said, err = hub.ReviewComments(ctx, since, mostComments)
	}
	if err != nil {
		ws.Warn(memex.Explain(err).Hint+", or pass --no-forge", "review comments are left out: %v", err)
		return nil
	}
	var comments []evidence.Comment
	for _, c := range said {
		if !c.Reply {
			comments = append(comments, evidence.Comment{Pull: c.Pull, URL: c.URL, Path: c.Path, Body: c.Body, Changed: c.Changed})
		}
	}
	return evidence.Reviews(tree, comments)
}
