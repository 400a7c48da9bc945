package durable

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/open-memex/open-memex/internal/osfile"
)

// Change replaces the file at Path, or removes it if it exists.
type Change struct {
	Path   string
	Data   []byte
	Access Access
	Remove bool
}

// Apply makes changes in their order. Every new content is on disk before the
// first file is replaced, so a full disk changes nothing.
//
// before, unless nil, is called ahead of each step on the file system. Its error
// is taken for that step's, which lets a test fail each in turn.
func Apply(changes []Change, before func() error) error {
	a := applier{before: before, temps: map[int]string{}, dirs: map[string]bool{}}
	err := a.prepare(changes)
	for i := 0; i < len(changes) && err == nil; i++ {
		err = a.install(i, changes[i])
	}
	for _, temp := range a.temps {
		_ = a.step(func() error { return os.Remove(temp) }) // Sweep takes what this leaves
	}
	for _, dir := range slices.Sorted(maps.Keys(a.dirs)) {
		err = cmp.Or(err, a.step(func() error { return syncDir(dir) }))
	}
	return err
}

type applier struct {
	before func() error
	// temps are the files that are not yet renamed, by the number of their change.
	temps map[int]string
	// dirs are the folders that have changed.
	dirs map[string]bool
}

func (a applier) step(do func() error) error {
	if a.before != nil {
		if err := a.before(); err != nil {
			return err
		}
	}
	return do()
}

// prepare creates the temporary files one after the other, since they would only
// contend for the directory, and flushes them together.
func (a applier) prepare(changes []Change) (err error) {
	var flushes errgroup.Group
	flushes.SetLimit(32) // file systems commit concurrent fsyncs together
	defer func() { err = cmp.Or(err, flushes.Wait()) }()
	counts := map[string]int{}
	for _, c := range changes {
		counts[filepath.Dir(c.Path)]++
	}
	bulk := map[string]func() error{}
	for i, c := range changes {
		if c.Remove {
			continue
		}
		dir := filepath.Dir(c.Path)
		if _, ready := bulk[dir]; !ready {
			if err := a.step(func() error { return MkdirAll(dir, c.Access) }); err != nil {
				return err
			}
			bulk[dir] = bulkSync(dir, counts[dir])
			if bulk[dir] != nil {
				defer flushes.Go(bulk[dir])
			}
		}
		file, err := a.create(i, c)
		if err != nil {
			return err
		}
		if bulk[dir] == nil {
			flushes.Go(func() error { return cmp.Or(file.Sync(), file.Close()) })
		} else if err := file.Close(); err != nil {
			return err
		}
	}
	return a.step(flushes.Wait)
}

func (a applier) create(i int, c Change) (file *os.File, err error) {
	a.temps[i] = filepath.Join(filepath.Dir(c.Path), tempPrefix+rand.Text())
	err = a.step(func() error {
		file, err = os.OpenFile(a.temps[i], os.O_WRONLY|os.O_CREATE|os.O_EXCL, fs.FileMode(c.Access))
		return err
	})
	if err != nil {
		return nil, err
	}
	err = a.step(func() error {
		_, err := file.Write(c.Data)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (a applier) install(i int, c Change) error {
	change := func() error { return os.Rename(a.temps[i], c.Path) }
	if c.Remove {
		change = func() error { return os.Remove(c.Path) }
	}
	err := a.step(func() error { return osfile.Retry(change) })
	if c.Remove && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		delete(a.temps, i)
		a.dirs[filepath.Dir(c.Path)] = true
	}
	return err
}
