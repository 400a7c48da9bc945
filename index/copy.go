package index

import (
	"path/filepath"
	"runtime"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/memex"
)

// Parsing the files of its hits would take a search longer than finding them.
// So a segment keeps a copy of each ordinary memory: whatever its record lacks.

// mostCopied keeps long texts from filling a server's memory.
const mostCopied = 2 << 10

// encodeCopy returns nil for a memory that is better read from its file.
func encodeCopy(f memex.File) []byte {
	if f.Fact != nil || len(f.Extras)+len(f.Comments)+len(f.Warnings) > 0 {
		return nil
	}
	c := codec{writing: true, data: make([]byte, 0, len(f.Content)+96)}
	if transferCopy(&c, &f); len(c.data) > mostCopied {
		return nil
	}
	return c.data
}

func transferCopy(c *codec, f *memex.File) {
	c.texts(&f.Content, (*string)(&f.DerivedFrom), (*string)(&f.ReviewState), &f.ProposedBy, &f.ApprovedBy, &f.ApprovedHash, &f.ReviewNote)
	c.time(&f.CreatedAt)
	c.time(&f.ModTime)
	c.list(&f.Aliases)
	for i := range resize(c, &f.Anchors) {
		a := &f.Anchors[i]
		c.texts(&a.Path, &a.Lines, &a.Hash, &a.Commit)
	}
	for i := range resize(c, &f.ReviewHistory) {
		step := &f.ReviewHistory[i]
		c.time(&step.At)
		c.texts(&step.By, (*string)(&step.From), (*string)(&step.To), &step.Note)
	}
}

// copyOf returns nil if there is no copy, or the file has changed since it was made.
func (s *Snapshot) copyOf(doc corpus.Doc) *memex.File {
	defer runtime.KeepAlive(s)
	data, r, dir := s.corpus.Copy(doc), s.record(doc), s.dirs[s.corpus.SetOf(doc)]
	if len(data) == 0 || !scan.Unchanged(dir, r.Name, s.corpus.Stamp(doc)) {
		return nil
	}
	f := &memex.File{Location: r.Location, Path: filepath.Join(dir.Path, r.Name), Memory: memex.Memory{
		ID: r.ID, Type: r.Type, Tags: r.Tags, Alias: r.alias, Target: r.target,
		Status: r.Status, Source: r.Source, Origin: r.Origin, Importance: r.Importance, Session: r.Session,
		UpdatedAt: r.UpdatedAt, ExpiresAt: r.ExpiresAt, Links: r.Links, Supersedes: r.Supersedes, SupersededBy: r.SupersededBy,
	}}
	transferCopy(&codec{data: data, copied: string(data)}, f)
	return f
}
