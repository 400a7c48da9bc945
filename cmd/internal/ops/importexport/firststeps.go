package importexport

import (
	"context"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
)

// FirstSteps says in a few lines how to fill the store: what there is to import, and what the history may teach.
func FirstSteps(ctx context.Context, ws *store.Workspace) []string {
	var steps, paths []string
	count := 0
	// It is only advice: `import` itself will name any problem.
	if run, err := newImport(ws, ImportRequest{}, newEarlier(ws)); err == nil && run.discover(ctx) == nil {
		for _, found := range run.result.Sources {
			if found.New > 0 {
				count += found.New
				paths = append(paths, found.Path)
			}
		}
	}
	const mostNamed = 3
	if more := len(paths) - mostNamed; more > 1 {
		paths = append(paths[:mostNamed], fmt.Sprintf("%d more files or folders", more))
	}
	if count > 0 {
		steps = append(steps, fmt.Sprintf("`open-memex import` brings in %s from %s",
			textutil.Plural(count, "memory", "memories"), strings.Join(paths, ", ")))
	} else {
		steps = append(steps, "found nothing new to import; `open-memex add TEXT` saves a memory")
	}
	if ws.Project.InRepo {
		steps = append(steps,
			"`/memex learn` has your agent draft memories from this repository's history (`open-memex learn`)",
			"`open-memex review` then lets you share, edit or forget each draft")
	}
	return steps
}
