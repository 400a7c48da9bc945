//go:build unix

package segment

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// mapFile unmaps the file once the segment is unreachable.
func mapFile(path string, size int, version uint64) (*Segment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
	if err != nil { // not every file system can
		return readFile(path, version)
	}
	s, err := parse(data, version)
	if err != nil {
		unmap(data)
		return nil, err
	}
	runtime.AddCleanup(s, unmap, data)
	return s, nil
}

func unmap(data []byte) { _ = unix.Munmap(data) } // it cannot fail on what Mmap returned
