//go:build !unix

package segment

import (
	"io"
	"os"
)

// load always copies: Windows cannot delete a file while it is mapped.
func load(file *os.File, size int, version uint64, _ Mode) (*Segment, error) {
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	return parse(data, version)
}

// Rest has nothing to give back here.
func (*Segment) Rest() {}

func (*Segment) releasePostings() {}
