package formats

import (
	"bytes"
	"errors"
	"io"

	"github.com/open-memex/open-memex/memex"
)

const (
	// MaxBytes bounds one import, unpacked.
	MaxBytes = 1 << 30
	// maxRecords bounds it too, since a record of two bytes takes a hundred in memory.
	maxRecords = 1_000_000
	// maxPageBytes bounds one file of Markdown, whose tree is many times its size.
	maxPageBytes = 8 << 20
	// maxIncludes bounds the @names that one import looks up, and maxIncludeDepth a chain of them.
	maxIncludes     = 1000
	maxIncludeDepth = 10
	// maxTagBytes bounds a page's tags, which each of its memories repeats.
	maxTagBytes = 4 << 10
)

// charge counts n more bytes against the limits.
func (s *Source) charge(n int64) error {
	const hint = "import it in several parts"
	if n > MaxBytes-s.size {
		return memex.Errorf(memex.CodeLimit, "the import is over the limit of 1 GiB unpacked").WithHint(hint)
	}
	if s.Len() > maxRecords {
		return memex.Errorf(memex.CodeLimit, "the import is over the limit of %d records", maxRecords).WithHint(hint)
	}
	s.size += n
	return nil
}

func errPageTooLarge() error {
	return memex.Errorf(memex.CodeLimit, "the file is over the limit of %d MiB for Markdown", maxPageBytes>>20).
		WithHint("split it into several files")
}

// readFile refuses Markdown that is too large before it reads it.
func readFile(path string, format Format) ([]byte, error) {
	if format != Markdown {
		data, _, err := memex.ReadRegular(path, MaxBytes)
		return data, err
	}
	data, _, err := memex.ReadRegular(path, maxPageBytes)
	if memex.HasCode(err, memex.CodeLimit) {
		return nil, errPageTooLarge()
	}
	return data, err
}

// readAll refuses a long stream before it joins the pieces, which takes as much memory again.
func (s *Source) readAll(r io.Reader) ([]byte, error) {
	var pieces [][]byte
	for {
		piece, err := io.ReadAll(io.LimitReader(r, 1<<20))
		if err := errors.Join(err, s.charge(int64(len(piece)))); err != nil {
			return nil, err
		}
		if len(piece) == 0 {
			return bytes.Join(pieces, nil), nil
		}
		pieces = append(pieces, piece)
	}
}
