package index

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/memex"
)

const (
	// mostUnsaved is how many files every process may have to read for itself,
	// before one writes a segment for them all.
	mostUnsaved = 4
	// mostWatched is the same for a server, which reads them once, and must look at every file to save.
	mostWatched = 12
	// mostUnsavedBytes is what those files may hold, since a large one takes as long as many.
	mostUnsavedBytes = 32 << 10
	// fewDocuments are not worth rewriting a segment for.
	fewDocuments = 12
	// mostMerged bounds the work that merging adds to an ordinary command.
	mostMerged = segment.MaxDocs / 2
	// smallIndex is the size up to which even merging everything takes no time.
	smallIndex = 128
)

// wantsSaving reports whether the cache should be written.
func (s *survey) wantsSaving(watching bool) bool {
	unsaved := len(s.loose)
	for _, l := range s.layers {
		if l.file == "" {
			unsaved += l.Count()
		} else if mostlyOutdated(l) && (l.Len() > fewDocuments || l.Count() == 0) {
			return true
		}
	}
	return s.litter || unsaved > mostWatched || unsaved > mostUnsaved && !watching
}

func sizeOf(dir memex.Dir, names []string) (bytes int64) {
	for _, name := range names {
		if info, err := os.Lstat(filepath.Join(dir.Path, name)); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func mostlyOutdated(l layer) bool { return 2*l.Count() < l.Len() }

// dissolve drops the layers for which drop is true, and makes their files loose.
func (s *survey) dissolve(drop func(layer) bool) {
	s.layers = slices.DeleteFunc(s.layers, func(l layer) bool {
		if !drop(l) {
			return false
		}
		s.loose = append(s.loose, l.names()...)
		return true
	})
}

// mergeSmall dissolves those of the eligible layers that are not much larger
// than the loose files together. So sizes grow geometrically, layers stay few,
// and the largest is left alone: no add pays for a whole rebuild.
func (s *survey) mergeSmall(eligible func(layer) bool) {
	bySize := slices.SortedFunc(slices.Values(s.layers), func(a, b layer) int { return a.Count() - b.Count() })
	for i, small := range bySize {
		n := small.Count()
		if n > 2*len(s.loose) || n+len(s.loose) > mostMerged || i == len(bySize)-1 && n > smallIndex {
			return
		}
		s.dissolve(func(l layer) bool { return l.Segment == small.Segment && eligible(l) })
	}
}
