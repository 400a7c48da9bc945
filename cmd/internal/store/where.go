package store

import (
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Paths says where a Workspace keeps things. WorkTree and Repo are empty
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

// Where returns w's paths.
func (w *Workspace) Where() Paths {
	paths := Paths{
		Data: w.Data, Config: w.Settings.Files.User, Namespace: w.Settings.Namespace, ProjectKey: w.Project.Key,
		Personal: w.Place(memex.InPersonal).Path, Outbox: w.Place(memex.InOutbox).Path,
	}
	if w.Project.InRepo {
		paths.WorkTree, paths.Repo = w.Project.Root, w.Place(memex.InRepo).Path
	}
	return paths
}
