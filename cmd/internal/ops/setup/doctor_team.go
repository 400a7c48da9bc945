package setup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// team only ever warns, since nothing here is needed to save or find a memory.
func (d *Diagnosis) team(ctx context.Context, ws *store.Workspace) {
	const patience = 10 * time.Second
	repo := gitsync.Open(ws.Project.Root)
	host, err := forge.Locate(ctx, ws)
	name := strings.ToLower(host.Name())
	remotes, _ := repo.Remotes(ctx) // Locate has failed too
	if err == nil && len(remotes) == 0 {
		d.fine(name, "no remote, so no token is needed")
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err == nil {
		_, err = host.Connect(ctx)
	}
	if err != nil {
		d.add(name, StatusWarning, memex.Explain(err).Hint, "pr-status cannot work, and submit --pr only pushes: %v", err)
	} else {
		d.fine(name, "the token can read the repository")
	}
	if ws.Settings.Trust != settings.TrustDefaultBranch {
		d.fine("trust", "each file says how far it is reviewed; after `open-memex init --team`, merging is publishing")
	} else if len(remotes) > 0 {
		d.defaultBranch(ctx, repo, remotes[0].Name, patience)
	}
}

func (d *Diagnosis) defaultBranch(ctx context.Context, repo gitsync.Repo, remote string, patience time.Duration) {
	repair := fmt.Sprintf("git fetch %s && git remote set-head %[1]s --auto", remote)
	known, _ := repo.DefaultBranch(ctx) // a clone that knows none gets the same repair
	actual, _ := repo.RemoteDefault(ctx, remote, patience)
	switch {
	case known.Remote == "":
		d.add("trust", StatusWarning, repair, "this clone knows no default branch of %s, so no memory counts as published", remote)
	case actual != "" && actual != known.Name:
		d.add("trust", StatusWarning, repair, "the default branch is now %s, and this clone still trusts %s", actual, known)
	default:
		d.fine("trust", "what is on %s is published", known)
	}
}
