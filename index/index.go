// Package index finds memories: by their words, by id, and by likeness.
//
// The files are the truth. An index is a cache that may be deleted at any
// moment, and every Read sees the files as they are then.
//
// The cache is a set of write-once segments, each of which says from which
// version of which file its documents came. A Read compares that with the
// directory, masks the documents that are out of date, and reads the files
// that no segment holds into an overlay in memory. Once those are many, it
// saves them as a new segment. Writing a memory never touches the index.
package index

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/memex"
)

// Options adapt an Index to the process that holds it.
type Options struct {
	// Watch suits a long-lived process: where the kernel can prove that no
	// file changed, a Read does not look at the files.
	Watch bool
	// Progress is told how far a rebuild has come, in files.
	Progress func(done, total int)
}

// Index covers one directory of memories. It is safe for concurrent use, also
// by several processes.
type Index struct {
	dir   memex.Dir
	cache cache
	opts  Options
	// now is the clock by which the file system stamps files.
	now func() time.Time

	mu      sync.Mutex
	watcher scan.Watcher
	layers  []layer
	// set is the current documents of layers; nil if they are not known.
	set *corpus.Set
	// unsure are the files that failed to be read, and are tried on every Read.
	unsure []string
	// saveAfter keeps an unwritable cache from costing a rebuild on every Read.
	saveAfter time.Time
	hiding    hiding
}

// New returns the index of dir, kept in cacheDir. It does no I/O. If cacheDir
// cannot be written, the index works from memory.
func New(dir memex.Dir, cacheDir string, opts Options) *Index {
	mode := segment.Mapped
	if opts.Watch {
		mode = segment.Copied
	}
	return &Index{dir: dir, cache: cache{cacheDir, version(dir.Location), mode}, opts: opts, now: time.Now}
}

// Rebuild indexes every file anew, and returns how many memories it found.
func (x *Index) Rebuild() (memories int, err error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if missing(x.dir.Path) && missing(x.cache.path) {
		return 0, nil
	}
	unlock, err := x.cache.lock(true)
	if err != nil {
		return 0, err
	}
	defer unlock()
	x.layers, x.set = nil, nil
	names, err := x.dir.Names()
	if err != nil {
		return 0, err
	}
	if err := x.settle(&survey{loose: names}, true); err != nil {
		return 0, err
	}
	return x.set.Memories(), nil
}

// Purge makes sure that the cache holds no text of a memory that is gone or changed.
func (x *Index) Purge() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if missing(x.cache.path) {
		return nil
	}
	// A writer reads its files while it holds the lock, so none can still save the old text.
	unlock, err := x.cache.lock(true)
	if err != nil {
		return err
	}
	defer unlock()
	s, err := x.surveyAll()
	if err != nil {
		return err
	}
	s.dissolve(func(l layer) bool { return l.file == "" || l.Count() < l.Len() })
	// First, so that the text goes even if the disk is too full for new segments.
	if err := x.cache.sweep(s.layers); err != nil {
		return err
	}
	if err := x.settle(s, true); x.set == nil {
		return err
	}
	return nil
}

// Close releases the index. Snapshots that are still open stay valid.
func (x *Index) Close() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.watcher.Close()
	x.layers, x.set, x.hiding = nil, nil, hiding{}
	return nil
}

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
