// Package admin shows and changes how the store is arranged: its paths, its
// settings, and which project's key the drafts lie under.
package admin

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Paths says where a request's files are kept. WorkTree and Repo are empty
// outside a repository.
type Paths struct {
	Data       string             `json:"data"`
	Config     string             `json:"config"`
	Namespace  string             `json:"namespace"`
	ProjectKey gitsync.ProjectKey `json:"project_key"`
	WorkTree   string             `json:"work_tree"`
	Personal   string             `json:"personal"`
	Outbox     string             `json:"outbox"`
	Repo       string             `json:"repo"`
}

var WhereOp = ops.Op[ops.None, Paths]{Run: Where, Command: "where", Summary: "Show where memories and settings are kept"}

// Where returns the workspace's paths.
func Where(_ context.Context, ws *store.Workspace, _ ops.None) (Paths, error) {
	paths := Paths{
		Data: ws.Paths.Data, Config: ws.Settings.Files.User, Namespace: ws.Settings.Namespace, ProjectKey: ws.Project.Key,
		Personal: ws.Source(memex.InPersonal).Path, Outbox: ws.Source(memex.InOutbox).Path,
	}
	if ws.Project.InRepo {
		paths.WorkTree, paths.Repo = ws.Project.Root, ws.Source(memex.InRepo).Path
	}
	return paths, nil
}
