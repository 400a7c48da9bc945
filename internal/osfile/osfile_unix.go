//go:build !windows

package osfile

import (
	"errors"
	"os"
	"syscall"

	"github.com/blevesearch/mmap-go"
)

// Retry calls use once, since no process stands in another's way here.
func Retry(use func() error) error { return use() }

// Map returns a file's bytes, which are read-only and valid until release.
// Meanwhile the file may be replaced or deleted.
func Map(path string) (data []byte, release func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil { // it is empty, or its file system cannot
		data, err = os.ReadFile(path)
		return data, func() {}, err
	}
	return mapped, func() { _ = mapped.Unmap() }, nil // it was only read
}

// DiskFull reports whether err is for want of space.
func DiskFull(err error) bool { return errors.Is(err, syscall.ENOSPC) }
