package index

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/rank"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/internal/glob"
)

// placeKeys files a memory under each anchored path and the folders above it, and under the root of each glob.
func placeKeys(e Entry) (keys []uint64) {
	for _, anchored := range e.AnchorPaths {
		for _, place := range withFolders(anchored) {
			keys = append(keys, anchorKey(place))
		}
	}
	for _, pattern := range glob.Including(e.AppliesTo) {
		keys = append(keys, scopeKey(glob.Root(pattern)))
	}
	return keys
}

func anchorKey(place string) uint64 { return text.Hash("@" + place) }

func scopeKey(root string) uint64 { return text.Hash("*" + root) }

// withFolders returns a/b/c, a/b and a for a/b/c.
func withFolders(file string) (places []string) {
	for end := len(file); end > 0; end = strings.LastIndexByte(file[:end], '/') {
		places = append(places, file[:end])
	}
	return places
}

// about returns the memories about a file or folder, by an anchor, by their scope or by naming it.
func (s *Snapshot) about(file string) (about []rank.About) {
	const namedShare = 0.3
	shares := map[corpus.Doc]float32{}
	for _, p := range s.corpus.Reader().Phrase(new(text.Analyzer).Terms(path.Base(file))) {
		shares[p.Doc] = namedShare
	}
	docs := s.corpus.Keyed(anchorKey(file), math.MaxInt)
	for _, root := range append(withFolders(file), "") {
		docs = append(docs, s.corpus.Keyed(scopeKey(root), math.MaxInt)...)
	}
	for _, doc := range docs {
		e := s.record(doc).Entry
		shares[doc] = max(shares[doc], anchoredShare(e.AnchorPaths, file), scopedShare(e.AppliesTo, file))
	}
	for doc, share := range shares {
		if share > 0 && s.corpus.Flags(doc)&segment.Findable != 0 {
			about = append(about, rank.About{Doc: doc, Share: share})
		}
	}
	slices.SortFunc(about, func(a, b rank.About) int { return s.corpus.Compare(a.Doc, b.Doc) })
	return about
}

func anchoredShare(anchored []string, file string) float32 {
	if slices.ContainsFunc(anchored, func(a string) bool { return slices.Contains(withFolders(a), file) }) {
		return 1
	}
	return 0
}

// scopedShare is more for a glob whose root lies nearer the file.
func scopedShare(patterns []string, file string) (share float32) {
	if !glob.Covers(patterns, file) {
		return 0
	}
	for _, pattern := range glob.Including(patterns) {
		if glob.Match(pattern, file) {
			depth := len(withFolders(glob.Root(pattern)))
			share = max(share, float32(1+depth)/float32(1+len(withFolders(file))))
		}
	}
	return share
}
