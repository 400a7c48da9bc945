// Package scan tells which files of a directory have changed, without reading them.
package scan

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/memex"
)

// Unknown is the stamp that vouches for nothing. It never equals a current one.
const Unknown uint64 = 0

// metadata is what the file system tells of a version of a file.
type metadata struct {
	size, inode uint64
	// In Unix nanoseconds. No program can set changed, so it shows an edit that
	// keeps the size and restores modified.
	modified, changed int64
}

// File systems take their times from a clock that ticks every few milliseconds,
// or on old ones, which keep no fractions, every second or two.
const (
	Tick       = 25 * time.Millisecond
	coarseTick = 2100 * time.Millisecond
)

// settled reports whether any further edit is sure to move m.changed.
func (m metadata) settled(now time.Time) bool {
	tick := Tick
	if m.changed%int64(time.Second) == 0 {
		tick = coarseTick
	}
	return now.Sub(time.Unix(0, m.changed)).Abs() > tick
}

// Dir is an open directory of memories.
type Dir struct {
	memories memex.Dir
	file     *os.File // nil if the directory does not exist
	fd       int
}

// Open opens dir. One that does not exist is empty.
func Open(dir memex.Dir) (*Dir, error) {
	file, err := openDirectory(dir.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Dir{memories: dir}, nil
	}
	if err != nil {
		return nil, err
	}
	return &Dir{memories: dir, file: file, fd: int(file.Fd())}, nil
}

// Close releases the directory.
func (d *Dir) Close() {
	if d.file != nil {
		_ = d.file.Close() // it was only read
	}
}

// Stamp returns a number that differs once the file reads differently. It is
// Unknown if the file cannot be examined, or changed so lately that the next
// edit might not show. Take the stamp first, then read the file.
func (d *Dir) Stamp(name string, now time.Time) (stamp uint64, exists bool) {
	if d.file == nil {
		return Unknown, false
	}
	m, err := d.lstat(name)
	if err != nil || !m.settled(now) {
		return Unknown, !errors.Is(err, fs.ErrNotExist)
	}
	return m.stamp(d.memories, name), true
}

// Unchanged reports whether a file still has that stamp.
func Unchanged(dir memex.Dir, name string, stamp uint64) bool {
	m, err := lstat(filepath.Join(dir.Path, name))
	return err == nil && m.stamp(dir, name) == stamp
}

func (m metadata) stamp(dir memex.Dir, name string) (stamp uint64) {
	for _, n := range [...]uint64{m.size, m.inode, uint64(m.modified), uint64(m.changed)} {
		stamp = text.Mix(stamp ^ n)
	}
	if !strings.HasSuffix(name, ".yaml") {
		// x.yml is a memory only while there is no x.yaml.
		stem, _ := memex.Stem(name)
		stamp ^= text.Hash(filepath.Base(dir.PathOf(memex.ID(stem))))
	}
	return stamp | 1
}

// File is one version of a memory file.
type File struct {
	Name  string
	Stamp uint64
}

// Files stamps every memory file. That is most of a command's time, so other
// cores begin while this one still lists the directory.
func (d *Dir) Files(now time.Time) ([]File, error) {
	if d.file == nil {
		return nil, nil
	}
	const batchSize = 128
	var batches [][]File
	var helpers sync.WaitGroup
	unstamped := make(chan []File, 256)
	names, err := d.file.Readdirnames(batchSize)
	for range max(1, runtime.GOMAXPROCS(0)-1) {
		helpers.Go(func() { d.stampAll(unstamped, now) })
	}
	for ; err == nil; names, err = d.file.Readdirnames(batchSize) {
		batch := memoryFiles(names)
		batches = append(batches, batch)
		unstamped <- batch
	}
	close(unstamped)
	d.stampAll(unstamped, now)
	helpers.Wait()
	if !errors.Is(err, io.EOF) && !errors.Is(err, fs.ErrNotExist) { // or it was removed meanwhile
		return nil, err
	}
	return slices.Concat(batches...), nil
}

func memoryFiles(names []string) []File {
	files := make([]File, 0, len(names))
	for _, name := range names {
		if _, ok := memex.Stem(name); ok {
			files = append(files, File{Name: name})
		}
	}
	return files
}

// stampAll leaves a file that has gone Unknown, and reading it then tells.
func (d *Dir) stampAll(batches <-chan []File, now time.Time) {
	for batch := range batches {
		for i := range batch {
			batch[i].Stamp, _ = d.Stamp(batch[i].Name, now)
		}
	}
}
