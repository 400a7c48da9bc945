//go:build unix

package segment

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// Both ways keep the file off the heap, where the collector would double its
// cost. The memory goes back to the system once the segment is unreachable.

func mapFile(file *os.File, size int, version uint64) (*Segment, error) {
	data, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
	if err != nil { // not every file system can
		return copyIn(file, size, version)
	}
	s, err := own(data, version)
	if err == nil {
		s.shared = true
	}
	return s, err
}

func copyIn(from io.Reader, size int, version uint64) (*Segment, error) {
	data, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(from, data); err != nil {
		unmap(data)
		return nil, err
	}
	return own(data, version)
}

func own(mapping []byte, version uint64) (*Segment, error) {
	s, err := parse(mapping, version)
	if err != nil {
		unmap(mapping)
		return nil, err
	}
	runtime.AddCleanup(s, unmap, mapping)
	return s, nil
}

func unmap(mapping []byte) { _ = unix.Munmap(mapping) } // it cannot fail on what Mmap returned

// Rest says that s will not be read for some time. Its pages then stop
// counting towards this process, and come back from the file on demand.
func (s *Segment) Rest() {
	if s.shared {
		_ = unix.Madvise(s.data, unix.MADV_DONTNEED) // only advice
	}
}

// releasePostings gives back the pages of the last section, once it is unpacked.
func (s *Segment) releasePostings() {
	start, page := len(s.data)-len(s.sections[postings]), os.Getpagesize()
	if start = (start + page - 1) / page * page; start < len(s.data) {
		_ = unix.Madvise(s.data[start:], unix.MADV_DONTNEED) // only advice
	}
}
