package osfile

import (
	"errors"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// Retry waits out a reader, a writer or a virus scanner that has the file.
func Retry(use func() error) error {
	const patience, longestPause = 2 * time.Second, 20 * time.Millisecond
	start := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		err := use()
		busy := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !busy || time.Since(start) > patience {
			return err
		}
		time.Sleep(pause)
	}
}

// Map reads instead, since a mapped file could be neither replaced nor deleted.
func Map(path string) (data []byte, release func(), err error) {
	data, err = Read(path)
	return data, func() {}, err
}

// DiskFull reports whether err is for want of space.
func DiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) || errors.Is(err, syscall.ENOSPC)
}
