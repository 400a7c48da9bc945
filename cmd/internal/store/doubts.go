package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// doubts are this user's reasons to distrust memories. They live in the data
// directory, so that raising one never changes a tracked file.
type doubts map[memex.ID]string

// Doubt returns the reason for which a memory was flagged, or "".
func (w *Workspace) Doubt(scope memex.Scope, id memex.ID) string {
	if w.stale.doubts[scope] == nil {
		all, err := w.readDoubts(scope)
		if err != nil {
			w.Report(memex.ProblemOf("", err))
		}
		if w.stale.doubts == nil {
			w.stale.doubts = map[memex.Scope]doubts{}
		}
		w.stale.doubts[scope] = all
	}
	return w.stale.doubts[scope][id]
}

// SetDoubt records a reason, masked, to distrust f. An empty one ends the doubt.
func (tx *Tx) SetDoubt(f memex.File, reason string) error {
	scope := f.Location.Scope()
	all, err := tx.readDoubts(scope)
	if err != nil || reason == "" && all[f.ID] == "" {
		return err
	}
	if delete(all, f.ID); reason != "" {
		if reason, _, err = tx.Mask(reason); err != nil {
			return err
		}
		all[f.ID] = strings.Join(strings.Fields(reason), " ")
	}
	var data []byte
	for _, id := range slices.Sorted(maps.Keys(all)) {
		data = fmt.Appendf(data, "%s %s\n", id, all[id])
	}
	delete(tx.stale.doubts, scope)
	return durable.Write(tx.doubtsPath(scope), data, durable.Private)
}

// eraseDoubt forgets a doubt that was recorded about f.
func (tx *Tx) eraseDoubt(f memex.File) error { return tx.SetDoubt(f, "") }

// The file has a line for each memory: its id and the reason.
func (w *Workspace) doubtsPath(scope memex.Scope) string {
	return filepath.Join(w.ScopeDir(StateArea, scope), "doubts.txt")
}

func (w *Workspace) readDoubts(scope memex.Scope) (doubts, error) {
	all := doubts{}
	data, err := os.ReadFile(w.doubtsPath(scope))
	if errors.Is(err, fs.ErrNotExist) {
		return all, nil
	}
	for line := range strings.Lines(string(data)) {
		if id, reason, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			all[memex.ID(id)] = reason
		}
	}
	return all, err
}
