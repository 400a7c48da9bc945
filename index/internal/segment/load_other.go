//go:build !unix

package segment

import (
	"io"
	"os"
)

// mapFile copies too: Windows cannot delete a file while it is mapped.
func mapFile(file *os.File, size int, version uint64) (*Segment, error) {
	return copyIn(file, size, version)
}

func copyIn(from io.Reader, size int, version uint64) (*Segment, error) {
	data := make([]byte, size)
	if _, err := io.ReadFull(from, data); err != nil {
		return nil, err
	}
	return parse(data, version)
}

// Rest has nothing to give back here.
func (*Segment) Rest() {}

func (*Segment) releasePostings() {}
