package segment

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"os"
	"runtime"
	"sync"

	"github.com/open-memex/open-memex/internal/osfile"
)

// Mode says how a segment's file is brought into memory.
type Mode int

const (
	// Mapped is for a segment that is opened, used and dropped, since later damage
	// to the file shows through. Reading instead adds a sixth to a whole search of 10,000 memories.
	Mapped Mode = iota
	// Copied is for a segment that is kept.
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
	if mode == Mapped {
		return mapFile(path, version)
	}
	return readFile(path, version)
}

// mapFile unmaps the file once the segment is unreachable.
func mapFile(path string, version uint64) (*Segment, error) {
	data, release, err := osfile.Map(path)
	if err != nil {
		return nil, err
	}
	s, err := parse(data, version)
	if err != nil {
		release()
		return nil, err
	}
	runtime.AddCleanup(s, func(release func()) { release() }, release)
	return s, nil
}

func readFile(path string, version uint64) (*Segment, error) {
	data, err := osfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parse(data, version)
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
