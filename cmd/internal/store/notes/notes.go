// Package notes holds what this user makes of memories: when they last found one
// true, and why they doubt one. Notes lie in the data directory, so that neither
// changes a tracked file.
package notes

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/batch"
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Each file has a line for each memory, which starts with its id.
const (
	confirmedFile = "confirmed.txt" // then a Unix time and a count
	doubtsFile    = "doubts.txt"    // then the reason
)

// Notes are those about one scope's memories.
type Notes struct {
	confirmed, doubts table
	dir               string
	imports           *Imports
}

// Load reads the notes in dir. Beside an error, it returns those that it could read.
func Load(dir string) (*Notes, error) {
	n := &Notes{dir: dir, confirmed: load(filepath.Join(dir, confirmedFile)), doubts: load(filepath.Join(dir, doubtsFile))}
	return n, errors.Join(n.confirmed.err, n.doubts.err)
}

// Confirmed returns when a memory was last confirmed, or the zero time.
func (n *Notes) Confirmed(id memex.ID) time.Time {
	at, _ := n.confirmation(id)
	return at
}

func (n *Notes) confirmation(id memex.ID) (at time.Time, count int) {
	seconds, rest, _ := strings.Cut(n.confirmed.rows[id], " ")
	if seconds == "" {
		return time.Time{}, 0
	}
	unix, _ := strconv.ParseInt(seconds, 10, 64) // a damaged line confirms nothing
	count, _ = strconv.Atoi(rest)
	return time.Unix(unix, 0), count
}

// Confirm notes that a memory held at a time.
func (n *Notes) Confirm(id memex.ID, at time.Time) {
	_, count := n.confirmation(id)
	n.confirmed.set(id, fmt.Sprintf("%d %d", at.Unix(), count+1))
}

// Doubt returns the reason for which a memory was flagged, or "".
func (n *Notes) Doubt(id memex.ID) string { return n.doubts.rows[id] }

// SetDoubt notes a reason to distrust a memory. An empty one ends the doubt.
func (n *Notes) SetDoubt(id memex.ID, reason string) {
	n.doubts.set(id, strings.Join(strings.Fields(reason), " "))
}

// EraseReasons keeps the doubts whose reasons are matched, without those.
func (n *Notes) EraseReasons(match func(reason string) bool) {
	for id, reason := range n.doubts.rows {
		if reason != "" && match(reason) {
			n.doubts.set(id, "the reason repeated a memory that was forgotten")
		}
	}
}

// Forget drops all notes about a memory.
func (n *Notes) Forget(id memex.ID) {
	n.confirmed.set(id, "")
	n.doubts.set(id, "")
}

// Save adds the files that have changed to b.
func (n *Notes) Save(b *batch.Batch) error {
	return errors.Join(n.confirmed.save(b), n.doubts.save(b), n.imports.save(b))
}

// table is one file.
type table struct {
	path    string
	rows    map[memex.ID]string
	changed bool
	// err is why the file could not be read, and so must not be replaced.
	err error
}

func load(path string) table {
	t := table{path: path, rows: map[memex.ID]string{}}
	data, err := osfile.Read(path)
	if !errors.Is(err, fs.ErrNotExist) {
		t.err = err
	}
	for line := range strings.Lines(string(data)) {
		if id, row, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			t.rows[memex.ID(id)] = row
		}
	}
	return t
}

func (t *table) set(id memex.ID, row string) {
	t.changed = t.changed || t.rows[id] != row
	t.rows[id] = row
}

func (t *table) save(b *batch.Batch) error {
	if !t.changed {
		return nil
	}
	var data []byte
	for _, id := range slices.Sorted(maps.Keys(t.rows)) {
		if t.rows[id] != "" {
			data = fmt.Appendf(data, "%s %s\n", id, t.rows[id])
		}
	}
	b.Write(t.path, data, durable.Private)
	return t.err
}
