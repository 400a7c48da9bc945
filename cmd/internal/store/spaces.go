package store

import (
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/memex"
)

// A space is a part of the data directory with areas of its own. Each namespace has
// one. So have the shared-only tokens together, and that is why no operation,
// however it is written, can show them anything of the owner's.
const (
	namespacesFolder = "namespaces"
	sharedOnlyFolder = "shared-only"
)

// spaces returns w as its owner would have it in each space, beginning with its own.
func (w *Workspace) spaces() []*Workspace {
	dirs := []string{w.Paths.Home, filepath.Join(w.Paths.Home, sharedOnlyFolder)}
	namespaces, _ := os.ReadDir(filepath.Join(w.Paths.Home, namespacesFolder)) // none yet
	for _, entry := range namespaces {
		dirs = append(dirs, filepath.Join(w.Paths.Home, namespacesFolder, entry.Name()))
	}
	all := []*Workspace{w.inSpace(w.Paths.Data)}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && info.IsDir() && dir != w.Paths.Data {
			all = append(all, w.inSpace(dir))
		}
	}
	return all
}

// inSpace drops the warnings of what it returns, since they may name what the request must not see.
// The caller closes it.
func (w *Workspace) inSpace(dir string) *Workspace {
	other := &Workspace{
		Dir: w.Dir, Paths: w.Paths, Project: w.Project, Settings: w.Settings, Now: w.Now, Getenv: w.Getenv,
		Access: Access{Scope: memex.Both, ReadOnly: w.Access.ReadOnly},
		store:  w.store, request: w.request, warnings: new([]memex.Problem), tx: w.tx,
	}
	other.Paths.Data = dir
	other.Refresh()
	return other
}

func (w *Workspace) namespace() string {
	if w.Paths.Data == w.Paths.Home {
		return settings.DefaultNamespace
	}
	return filepath.Base(w.Paths.Data)
}
