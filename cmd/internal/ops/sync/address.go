package sync

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

const privateRemoteHint = "create an empty private repository for your own memories, then `open-memex sync --remote URL`"

// refuseProjectRemote keeps personal memories out of the team's repository.
func refuseProjectRemote(ctx context.Context, ws *store.Workspace, typed, address string) error {
	if !ws.Project.InRepo {
		return nil
	}
	remotes, err := gitsync.Open(ws.Project.Root).Remotes(ctx)
	for _, r := range append(remotes, gitsync.Remote{Name: ws.Project.Root, URL: ws.Project.Root}) {
		if r.Name == typed || gitsync.SameRepository(rules.AbsoluteRemote(r.URL, ws.Project.Root, ws.Paths.UserHome), address) {
			return memex.Errorf(memex.CodeForbidden, "that is this project's own remote, and sync would share your personal memories with the team").
				WithHint(privateRemoteHint)
		}
	}
	return err
}

// refuseForeignRemote knows a project's repository by its files, whatever its
// address and wherever sync is run.
func refuseForeignRemote(topNames []string) error {
	i := slices.IndexFunc(topNames, func(name string) bool {
		stem, _, _ := strings.Cut(strings.ToLower(name), ".")
		return !slices.Contains([]string{personalFolder, namespacesFolder, "readme", "license"}, stem) &&
			name != ".gitignore" && name != ".gitattributes"
	})
	if i < 0 {
		return nil
	}
	return memex.Errorf(memex.CodeForbidden, "the remote holds %q, so it is a project's own remote and no place for personal memories", topNames[i]).
		WithHint(privateRemoteHint)
}
