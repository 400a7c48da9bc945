// Package durable changes files so that a crash leaves the old or the new
// content, never a mixture, and a change that was acknowledged stays.
package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Access is the permission of a new file. New directories get the matching one.
type Access fs.FileMode

// The two kinds of file. The umask applies to both.
const (
	Private Access = 0o600
	Shared  Access = 0o666
)

func (a Access) dirMode() fs.FileMode { return fs.FileMode(a | a&0o444>>2) }

// File is the name and content of a file to write.
type File struct {
	Name string
	Data []byte
}

// Write replaces the file at path, and creates its directory if need be.
func Write(path string, data []byte, access Access) error {
	return WriteAll(filepath.Dir(path), []File{{filepath.Base(path), data}}, access)
}

// WriteAll replaces files in dir, as Apply does.
func WriteAll(dir string, files []File, access Access) error {
	changes := make([]Change, len(files))
	for i, f := range files {
		changes[i] = Change{Path: filepath.Join(dir, f.Name), Data: f.Data, Access: access}
	}
	return Apply(changes, nil)
}

// MkdirAll creates dir and its parents durably.
func MkdirAll(dir string, access Access) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(dir)
	if parent != dir {
		if err := MkdirAll(parent, access); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, access.dirMode()); err != nil {
		return err
	}
	return syncDir(parent)
}

// Remove deletes the file at path. A missing file is no error.
func Remove(path string) error { return Apply([]Change{{Path: path, Remove: true}}, nil) }

const tempPrefix = ".open-memex-tmp-"

// Sweep deletes the temporary files that killed writers left in dir. The
// caller must hold the lock that keeps other writers out of dir.
func Sweep(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix) {
			err = errors.Join(err, Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
