package index

import (
	"path/filepath"
	"reflect"
	"runtime"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/memex"
)

// A segment keeps a copy of each ordinary memory. Reading the files of eight
// hits instead makes a server's reply 55% slower at 10,000 memories.
// After a hand edit or deletion, the old text stays here unused until the
// segment is merged or reindex runs.

// mostCopied keeps long texts from filling a server's memory.
const mostCopied = 2 << 10

// encodeCopy returns nil for a memory that is better read from its file.
func encodeCopy(f memex.File) []byte {
	f.Path = "" // so that the directory may move
	c := codec{writing: true, data: make([]byte, 0, len(f.Content)+192)}
	c.value(reflect.ValueOf(&f).Elem())
	if len(c.data) > mostCopied || len(f.Warnings) > 0 {
		return nil
	}
	return c.data
}

func decodeCopy(data []byte) *memex.File {
	f, c := new(memex.File), codec{data: data, copied: string(data)}
	c.value(reflect.ValueOf(f).Elem())
	return f
}

// copyOf returns nil if there is no copy, or the file has changed since it was made.
func (s *Snapshot) copyOf(doc corpus.Doc) *memex.File {
	defer runtime.KeepAlive(s)
	data, name, dir := s.corpus.Copy(doc), string(s.corpus.Name(doc)), s.dirs[s.corpus.SetOf(doc)]
	if len(data) == 0 || !scan.Unchanged(dir, name, s.corpus.Stamp(doc)) {
		return nil
	}
	f := decodeCopy(data)
	f.Path = filepath.Join(dir.Path, name)
	return f
}
