package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
)

// eraseTraces removes a forgotten memory's words from session logs, briefs and
// digests. A personal memory may have come up in any project.
func (tx *Tx) eraseTraces(f memex.File) (err error) {
	projects := []string{string(tx.Project.Key)}
	if f.Location == memex.InPersonal {
		projects = tx.foldersOf(SessionArea, MemoryArea)
	}
	for _, project := range projects {
		outbox := memex.Dir{Path: filepath.Join(tx.AreaDir(MemoryArea), project), Location: memex.InOutbox}
		changed, eraseErr := journal.Erase(f.Memory, filepath.Join(tx.AreaDir(SessionArea), project), outbox)
		err = errors.Join(err, eraseErr)
		// The caller purges the indexes that this request sees. The others rebuild themselves.
		if changed && (project != string(tx.Project.Key) || !tx.Access.Scope.Covers(memex.InOutbox)) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(tx.AreaDir(IndexArea), project, string(memex.InOutbox))))
		}
	}
	return err
}

// foldersOf returns the names of the projects' folders in areas.
func (w *Workspace) foldersOf(areas ...Area) []string {
	var names []string
	for _, area := range areas {
		folders, _ := os.ReadDir(w.AreaDir(area)) // none yet
		for _, folder := range folders {
			if folder.IsDir() && folder.Name() != string(memex.Personal) {
				names = append(names, folder.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
