package index

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/internal/osfile"
)

const (
	segmentSuffix   = ".seg"
	temporarySuffix = ".tmp"
)

// cache is the directory that holds an index's segments. Readers take no lock.
// Nothing is synced: a segment that a crash tears fails its checksum.
type cache struct {
	path    string
	version uint64
	mode    segment.Mode
}

// load returns the usable segments, newest first, and whether there is anything
// else to clear away. It takes those that known holds from there.
func (c cache) load(known []layer) (layers []layer, litter bool) {
	entries, _ := os.ReadDir(c.path) // without a cache, every file is read
	for _, entry := range slices.Backward(entries) {
		name := entry.Name()
		litter = litter || filepath.Ext(name) == temporarySuffix
		if filepath.Ext(name) != segmentSuffix {
			continue
		}
		if i := slices.IndexFunc(known, func(l layer) bool { return l.file == name }); i >= 0 {
			layers = append(layers, known[i])
			continue
		}
		switch s, err := c.open(name); {
		case err == nil:
			layers = append(layers, newLayer(s, name))
		case !errors.Is(err, fs.ErrNotExist): // else it was merged into another meanwhile
			litter = true
		}
	}
	return layers, litter
}

func (c cache) open(name string) (*segment.Segment, error) {
	return segment.Open(filepath.Join(c.path, name), c.version, c.mode)
}

// lock takes the writers' lock. It returns nil if another has it and wait is false.
func (c cache) lock(wait bool) (unlock func(), err error) {
	if err := os.MkdirAll(c.path, 0o700); err != nil {
		return nil, err
	}
	lock, locked := flock.New(filepath.Join(c.path, "lock")), true
	if wait {
		err = lock.Lock()
	} else {
		locked, err = lock.TryLock()
	}
	if err != nil || !locked {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil // the lock ends with the descriptor
}

// save writes s under a name that sorts after those before it. It needs the
// lock. If it fails, the layer is an overlay.
func (c cache) save(s *segment.Segment) (layer, error) {
	name := fmt.Sprintf("%016x-%s", time.Now().UnixNano(), rand.Text()[:6])
	temporary := filepath.Join(c.path, name+temporarySuffix)
	name += segmentSuffix
	err := os.WriteFile(temporary, s.Bytes(), 0o600)
	if err == nil {
		err = os.Rename(temporary, filepath.Join(c.path, name))
	}
	if err != nil {
		_ = os.Remove(temporary) // or the next sweep does
		return newLayer(s, ""), err
	}
	if reopened, err := c.open(name); err == nil {
		s = reopened // which, if mapped, frees the heap during a long rebuild
	}
	return newLayer(s, name), nil
}

// sweep deletes every segment but those of keep, and what killed writers left.
// It needs the lock.
func (c cache) sweep(keep []layer) error {
	entries, err := os.ReadDir(c.path)
	for _, entry := range entries {
		name := entry.Name()
		ours := filepath.Ext(name) == segmentSuffix || filepath.Ext(name) == temporarySuffix
		if ours && !slices.ContainsFunc(keep, func(l layer) bool { return l.file == name }) {
			err = errors.Join(err, osfile.RemoveAll(filepath.Join(c.path, name)))
		}
	}
	return err
}
