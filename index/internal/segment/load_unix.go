//go:build unix

package segment

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// load keeps the file off the heap, where the collector would double its cost.
// The memory goes back to the system once the segment is unreachable.
func load(file *os.File, size int, version uint64, mode Mode) (s *Segment, err error) {
	var data []byte
	if mode == Mapped {
		data, err = unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
	}
	shared := data != nil
	if !shared { // also where the file system cannot map
		if data, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil {
			return nil, err
		}
		_, err = io.ReadFull(file, data)
	}
	release := func(data []byte) { _ = unix.Munmap(data) } // it cannot fail on what Mmap returned
	if err == nil {
		s, err = parse(data, version)
	}
	if err != nil {
		release(data)
		return nil, err
	}
	runtime.AddCleanup(s, release, data)
	s.shared = shared
	return s, nil
}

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
