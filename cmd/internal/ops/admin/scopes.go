package admin

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Folder is one folder of private memories: the personal store, or a project's outbox.
type Folder struct {
	// Key is "personal" or a project key.
	Key   string      `json:"key"`
	Scope memex.Scope `json:"scope"`
	Path  string      `json:"path"`
	// Current marks the outbox of the project that the request is made in.
	Current  bool `json:"current"`
	Memories int  `json:"memories"`
	// TypeScript counts the files that the TypeScript open-memex left there.
	TypeScript int `json:"typescript_files"`
}

func (f Folder) location() memex.Location { return source.ForNew(f.Scope) }

// project returns the key of the project in which f is a source.
func (f Folder) project(ws *store.Workspace) gitsync.ProjectKey {
	if f.Scope == memex.Personal {
		return ws.Project.Key
	}
	return gitsync.ProjectKey(f.Key)
}

func (f Folder) source(ws *store.Workspace) store.Source {
	return ws.InProject(f.project(ws)).Source(f.location())
}

// Folders is the result of Scopes.
type Folders struct {
	Scopes []Folder `json:"scopes"`
}

var ScopesOp = ops.Op[ops.None, Folders]{
	Run: Scopes, Command: "scopes",
	Summary: "List the personal store and every project's outbox",
	About:   "A * marks this project.",
}

// Scopes lists the folders of private memories.
func Scopes(_ context.Context, ws *store.Workspace, _ ops.None) (Folders, error) {
	folders, err := listFolders(ws)
	return Folders{folders}, err
}

// listFolders lists the personal store, this project's outbox and then every other that holds anything.
func listFolders(ws *store.Workspace) ([]Folder, error) {
	keys := []string{string(memex.Personal), string(ws.Project.Key)}
	for _, key := range ws.Paths.Projects(store.MemoryArea) {
		if key != ws.Project.Key {
			keys = append(keys, string(key))
		}
	}
	var folders []Folder
	for i, key := range keys {
		folder, err := describe(ws, key)
		if err != nil {
			return nil, err
		}
		if i < 2 || folder.Memories+folder.TypeScript > 0 {
			folders = append(folders, folder)
		}
	}
	return slices.DeleteFunc(folders, func(f Folder) bool { return ws.Access.Scope != memex.Both && ws.Access.Scope != f.Scope }), nil
}

func describe(ws *store.Workspace, key string) (Folder, error) {
	folder := Folder{Key: key, Scope: memex.Project, Current: key == string(ws.Project.Key)}
	if key == string(memex.Personal) {
		folder.Scope = memex.Personal
	}
	folder.Path = folder.source(ws).Path
	entries, err := os.ReadDir(folder.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return folder, nil
	}
	for _, entry := range entries {
		if _, ours := memex.Stem(entry.Name()); ours {
			folder.Memories++
		} else if filepath.Ext(entry.Name()) == ".md" {
			folder.TypeScript++
		}
	}
	return folder, err
}

// findFolder reads a key as typed: "personal", "project" for this one, a whole
// key, or the name in one.
func findFolder(ws *store.Workspace, typed string) (Folder, error) {
	switch scope, _ := memex.ParseScope(typed); {
	case scope == memex.Personal:
		return describe(ws, string(memex.Personal))
	case scope == memex.Project:
		return describe(ws, string(ws.Project.Key))
	case gitsync.ProjectKey(typed).Valid():
		return describe(ws, typed)
	}
	folders, err := listFolders(ws)
	if err != nil {
		return Folder{}, err
	}
	folders = slices.DeleteFunc(folders, func(f Folder) bool { return !strings.EqualFold(rules.KeyName(f.Key), typed) })
	switch len(folders) {
	case 0:
		return Folder{}, memex.Errorf(memex.CodeNotFound, "no project has the key or name %.60q", typed).WithHint("`open-memex scopes` lists them")
	case 1:
		return folders[0], nil
	}
	return Folder{}, memex.Errorf(memex.CodeAmbiguous, "%d projects are named %s", len(folders), typed).
		WithHint("give a whole key, such as %s or %s", folders[0].Key, folders[1].Key)
}
