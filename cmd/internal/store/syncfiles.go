package store

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/memex"
)

// SyncFiles are where sync keeps what it must know between runs.
type SyncFiles struct {
	// Dir holds the others, and State says what was last synced with which remote.
	Dir, State string
	// Base and Theirs hold the other two versions of each memory in conflict.
	Base, Theirs memex.Dir
}

// SyncFiles returns the paths, which need not exist.
func (w *Workspace) SyncFiles() SyncFiles {
	dir := filepath.Join(w.Data, "sync")
	return SyncFiles{
		Dir: dir, State: filepath.Join(dir, "state.json"),
		Base:   memex.Dir{Path: filepath.Join(dir, "base"), Location: memex.InPersonal},
		Theirs: memex.Dir{Path: filepath.Join(dir, "theirs"), Location: memex.InPersonal},
	}
}

// Synced reports whether personal memories go to a remote, whose history
// keeps a copy of those that are forgotten.
func (w *Workspace) Synced() bool {
	_, err := os.Stat(w.SyncFiles().State)
	return err == nil
}

// Drop removes the versions that a conflict over id set aside.
func (s SyncFiles) Drop(id memex.ID) error {
	return errors.Join(s.Base.Remove(id), s.Theirs.Remove(id))
}

func (tx *Tx) eraseSyncCopies(f memex.File) error {
	if f.Location != memex.InPersonal {
		return nil
	}
	return tx.SyncFiles().Drop(f.ID)
}
