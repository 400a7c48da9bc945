package store

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/open-memex/open-memex/memex"
)

// dataDir returns the absolute path of the user's data directory, which need not exist.
func dataDir() (string, error) {
	if dir := os.Getenv("OPEN_MEMEX_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("APPDATA"); dir != "" && runtime.GOOS == "windows" {
		return filepath.Join(dir, "open-memex"), nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "open-memex"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", memex.Errorf(memex.CodeFailed, "there is no data directory: %w", err).WithHint("set OPEN_MEMEX_HOME to a folder for your memories")
	}
	return filepath.Join(home, ".local", "share", "open-memex"), nil
}

// Area is a folder of the data directory that holds one kind of thing, in a
// folder for the personal scope and one for each project.
type Area string

// The areas.
const (
	// MemoryArea holds the personal store and the outboxes.
	MemoryArea Area = "memories"
	// StateArea holds what this user notes about memories: confirmations and doubts.
	StateArea Area = "state"
	// SessionArea holds the journals of conversations.
	SessionArea Area = "sessions"
	// IndexArea holds the search indexes, which can be built again.
	IndexArea Area = "index"

	submittedArea Area = "submitted"
	cacheArea     Area = "cache"
)

// AreaDir returns an area's folder in the request's namespace.
func (w *Workspace) AreaDir(area Area) string { return filepath.Join(w.Data, string(area)) }

// ScopeDir returns an area's folder for the personal scope or for this project.
func (w *Workspace) ScopeDir(area Area, scope memex.Scope) string {
	if scope == memex.Personal {
		return filepath.Join(w.AreaDir(area), string(memex.Personal))
	}
	return filepath.Join(w.AreaDir(area), string(w.Project.Key))
}
