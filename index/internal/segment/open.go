package segment

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"
	"sync"
)

// Mode says how a segment's file is brought into memory.
type Mode int

const (
	// Mapped is the fastest, but later damage to the file shows through. It is
	// for a segment that is opened, used and dropped.
	Mapped Mode = iota
	// Copied is for a segment that is kept. Its postings are unpacked.
	Copied
)

var errUnusable = errors.New("the index segment is damaged or of another version")

// Open reads and checks a segment's file. The slices that the segment returns
// are valid only while it is reachable.
func Open(path string, version uint64, mode Mode) (*Segment, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() < headerSize || info.Size() > math.MaxInt32 {
		return nil, errUnusable
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if mode == Mapped {
		return mapFile(file, int(info.Size()), version)
	}
	return keep(file, int(info.Size()), version)
}

// Keep returns s as if it had been opened Copied. An overlay is that already.
func (s *Segment) Keep() (*Segment, error) {
	if s.unpacked != nil {
		return s, nil
	}
	defer s.Rest()
	return keep(bytes.NewReader(s.data), len(s.data), binary.LittleEndian.Uint64(s.data[4:]))
}

func keep(from io.Reader, size int, version uint64) (*Segment, error) {
	s, err := copyIn(from, size, version)
	if err == nil {
		err = s.unpack()
		s.releasePostings()
	}
	return s, err
}

// parse checks data, and keeps it.
func parse(data []byte, version uint64) (*Segment, error) {
	le := binary.LittleEndian
	if len(data) < headerSize || le.Uint64(data[4:]) != version || le.Uint32(data) != checksum(data[4:]) {
		return nil, errUnusable
	}
	s, start := &Segment{data: data}, headerSize
	for i := range s.sections {
		end := int(le.Uint32(data[12+4*i:]))
		if end < start || end > len(data) {
			return nil, errUnusable
		}
		s.sections[i], start = data[start:end:end], end
	}
	s.firstName, s.lastName = string(s.Name(0)), string(s.Name(s.Len()-1))
	s.bluge = sync.OnceValues(s.loadPostings)
	return s, nil
}

// The IEEE polynomial is in hardware too, and unlike Castagnoli's it costs no
// tables at start-up.
func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }
