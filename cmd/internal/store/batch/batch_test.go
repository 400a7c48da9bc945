package batch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

func read(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return "none"
	}
	return string(data)
}

// killed returns a folder in which a batch changed a, b and c, and did not live to delete its log.
func killed(t *testing.T) (dir string, log Log) {
	dir = t.TempDir()
	err := errors.Join(os.WriteFile(dir+"/a", []byte("old a"), 0o600), os.WriteFile(dir+"/b", []byte("old b"), 0o600))
	var b Batch
	b.Write(dir+"/a", []byte("new a"), durable.Private)
	b.Remove(dir + "/b")
	b.Write(dir+"/c", []byte("new c"), durable.Private)
	keepLog := func() error { return os.Link(dir+"/log", dir+"/kept") }
	applyErr := b.Apply(Log{Path: dir + "/log"}, keepLog)
	log, readErr := ReadLog(dir+"/kept", nil)
	if err := errors.Join(err, applyErr, readErr); err != nil {
		t.Fatal(err)
	}
	return dir, log
}

func TestUndoPutsEveryFileBack(t *testing.T) {
	dir, log := killed(t)
	err := log.Undo()
	got := []string{read(dir + "/a"), read(dir + "/b"), read(dir + "/c"), read(log.Path)}
	if err != nil || !slices.Equal(got, []string{"old a", "old b", "none", "none"}) {
		t.Errorf("Undo = %v, and left %q", err, got)
	}
}

func TestUndoKeepsWhatAPersonWroteSince(t *testing.T) {
	dir, log := killed(t)
	if err := errors.Join(os.WriteFile(dir+"/a", []byte("by hand"), 0o600), log.Undo()); err != nil {
		t.Fatal(err)
	}
	if a, b := read(dir+"/a"), read(dir+"/b"); a != "by hand" || b != "old b" {
		t.Errorf("left %q and %q", a, b)
	}
}

func TestADamagedLogNamesItsRepair(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadLog(path, nil); !strings.Contains(memex.Explain(err).Hint, "delete it") {
		t.Errorf("got %v", err)
	}
}
