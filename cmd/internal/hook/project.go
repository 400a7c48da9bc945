package hook

import (
	"cmp"
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/marks"
)

// openProject opens the project in which a conversation began. A client reports
// where its agent is now, which may be a submodule or no project at all. Only
// another work tree of the same project is followed.
func openProject(ctx context.Context, opened *store.Store, opts store.Options, dir string, e session.Event) (*store.Workspace, error) {
	named := opts.Dir != ""
	opts.Dir = cmp.Or(opts.Dir, dir)
	here, err := opened.Workspace(ctx, opts)
	if err != nil || named || e.Session == "" {
		return here, err
	}
	opts.Dir = beginning(here, e)
	if opts.Dir == "" || opts.Dir == here.Project.Root {
		return here, nil
	}
	first, err := opened.Workspace(ctx, opts)
	if err != nil {
		return here, nil // the folder is gone
	}
	if first.Project.Key == here.Project.Key {
		first.Close()
		return here, nil
	}
	here.Close()
	return first, nil
}

// beginning returns the folder in which e's conversation began, if that is known, and keeps the note of it.
func beginning(here *store.Workspace, e session.Event) string {
	notes := marks.In(here.Paths.Home)
	if e.Kind == session.Start && here.Settings.Enabled {
		notes.Begin(e.Session, here.Project.Root, here.Now())
	}
	if e.Kind == session.End {
		defer notes.End(e.Session)
	}
	// Most clients set the variable for their hooks, but Codex does not.
	return cmp.Or(here.Getenv("CLAUDE_PROJECT_DIR"), notes.Began(e.Session))
}
