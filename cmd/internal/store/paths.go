package store

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Paths says where a request's private files lie.
type Paths struct {
	// UserHome is the user's home directory, or empty if there is none.
	UserHome string
	// Home is the data directory, and Data the namespace's part of it.
	Home, Data string

	key gitsync.ProjectKey
}

// Area is a folder of the data directory that holds one kind of thing, in a
// folder for the personal scope and one for each project.
type Area string

// The areas.
const (
	// MemoryArea holds the personal store and the outboxes.
	MemoryArea Area = "memories"
	// WaitingArea holds the private copies of submitted memories.
	WaitingArea Area = "submitted"
	// StateArea holds what this user notes about memories: confirmations and doubts.
	StateArea Area = "state"
	// SessionArea holds the journals of conversations.
	SessionArea Area = "sessions"
	// IndexArea holds the search indexes, which can be built again.
	IndexArea Area = "index"

	cacheArea    Area = "cache"
	followedArea Area = "followed"
	vectorArea   Area = "vectors"
)

// Of returns an area's folder for the personal scope or for this project.
func (p Paths) Of(area Area, scope memex.Scope) string {
	if scope == memex.Personal {
		return filepath.Join(p.Data, string(area), string(memex.Personal))
	}
	return filepath.Join(p.Data, string(area), string(p.key))
}

// Sessions returns the folder of this project's journals.
func (p Paths) Sessions() string { return p.Of(SessionArea, memex.Project) }

// State returns a file of what this user notes about a scope.
func (p Paths) State(scope memex.Scope, name string) string {
	return filepath.Join(p.Of(StateArea, scope), name)
}

// Projects returns the keys of the projects that have a folder in any of areas, sorted.
func (p Paths) Projects(areas ...Area) []gitsync.ProjectKey {
	var keys []gitsync.ProjectKey
	for _, area := range areas {
		folders, _ := os.ReadDir(filepath.Join(p.Data, string(area))) // none yet
		for _, folder := range folders {
			if key := gitsync.ProjectKey(folder.Name()); folder.IsDir() && key.Valid() {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// SyncFiles are where sync keeps what it must know between runs.
type SyncFiles struct {
	// Dir holds the others, and State says what was last synced with which remote.
	Dir, State string
	// Forgotten has an empty file for each memory that was removed on purpose since.
	Forgotten string
	// Base and Theirs hold the other two versions of each memory in conflict.
	Base, Theirs memex.Dir
}

// Sync returns the paths, which need not exist.
func (p Paths) Sync() SyncFiles {
	dir := filepath.Join(p.Data, "sync")
	return SyncFiles{
		Dir: dir, State: filepath.Join(dir, "state.json"), Forgotten: filepath.Join(dir, "forgotten"),
		Base:   memex.Dir{Path: filepath.Join(dir, "base"), Location: memex.InPersonal},
		Theirs: memex.Dir{Path: filepath.Join(dir, "theirs"), Location: memex.InPersonal},
	}
}

// InUse reports whether personal memories go to a remote, whose history keeps
// a copy of those that are forgotten.
func (s SyncFiles) InUse() bool { return exists(s.State) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
