//go:build !unix

package scan

import (
	"os"
	"path/filepath"
)

func openDirectory(path string) (*os.File, error) { return os.Open(path) }

func (d *Dir) lstat(name string) (metadata, error) {
	return lstat(filepath.Join(d.memories.Path, name))
}

// lstat has only size and modification time to go by.
func lstat(path string) (metadata, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return metadata{}, err
	}
	modified := info.ModTime().UnixNano()
	return metadata{size: uint64(info.Size()), modified: modified, changed: modified}, nil
}
