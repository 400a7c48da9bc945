package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// confirmation says how often, and when last, this user found a memory true.
// It lives in the data directory, so that using a memory never changes a tracked file.
type confirmation struct {
	At    time.Time
	Count int
}

type confirmations map[memex.ID]confirmation

// Salience is importance × 0.5^(days since last confirmed / decay_days).
// The highest importance does not decay.
func (w *Workspace) Salience(e index.Entry) float64 {
	if e.Importance == memex.MaxImportance {
		return memex.MaxImportance
	}
	// In whole hours, so that two calls in a row agree on a near tie.
	days := max(0, w.Now().Truncate(time.Hour).Sub(w.LastConfirmed(e)).Hours()/24)
	return float64(e.Importance) * math.Exp2(-days/float64(w.Settings.DecayDays))
}

// LastConfirmed is when a memory was last saved, reworded or confirmed.
func (w *Workspace) LastConfirmed(e index.Entry) time.Time {
	return slices.MaxFunc([]time.Time{e.CreatedAt, e.UpdatedAt, w.confirmed(e.Location.Scope())[e.ID].At}, time.Time.Compare)
}

// Confirm records that f still holds. That also ends the trial of a captured
// memory, which would otherwise expire.
func (tx *Tx) Confirm(f memex.File) error {
	if _, err := tx.Narrow(f.Location.Scope()); err != nil {
		return err
	}
	if f.Source == memex.SourceCapture && f.Location != memex.InRepo && !f.ExpiresAt.IsZero() {
		f.ExpiresAt = time.Time{}
		if _, err := tx.Put(f.Location, f.Memory); err != nil {
			return err
		}
	}
	all := tx.confirmed(f.Location.Scope())
	all[f.ID] = confirmation{At: tx.Now(), Count: all[f.ID].Count + 1}
	return tx.saveConfirmed(f.Location.Scope(), all)
}

func (tx *Tx) eraseConfirmation(f memex.File) error {
	all := tx.confirmed(f.Location.Scope())
	if _, ok := all[f.ID]; !ok {
		return nil
	}
	delete(all, f.ID)
	return tx.saveConfirmed(f.Location.Scope(), all)
}

// The file has a line for each memory: id, Unix time and count.
func (w *Workspace) confirmedPath(scope memex.Scope) string {
	return filepath.Join(w.ScopeDir(StateArea, scope), "confirmed.txt")
}

func (w *Workspace) confirmed(scope memex.Scope) confirmations {
	if all, ok := w.confirmations[scope]; ok {
		return all
	}
	data, err := os.ReadFile(w.confirmedPath(scope))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.Report(memex.ProblemOf("", err))
	}
	all := confirmations{}
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) >= 3 {
			at, _ := strconv.ParseInt(fields[1], 10, 64) // a damaged line confirms nothing
			count, _ := strconv.Atoi(fields[2])
			all[memex.ID(fields[0])] = confirmation{At: time.Unix(at, 0), Count: count}
		}
	}
	w.confirmations[scope] = all
	return all
}

func (tx *Tx) saveConfirmed(scope memex.Scope, all confirmations) error {
	var data []byte
	for _, id := range slices.Sorted(maps.Keys(all)) {
		data = fmt.Appendf(data, "%s %d %d\n", id, all[id].At.Unix(), all[id].Count)
	}
	return durable.Write(tx.confirmedPath(scope), data, durable.Private)
}
