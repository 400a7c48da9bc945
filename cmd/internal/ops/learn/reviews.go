package learn

import (
	"context"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/evidence"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func fromReviews(ctx context.Context, ws *store.Workspace, tree evidence.Tree, since time.Time) []evidence.Item {
	return nil // PENDING forge
}
