package index

import (
	"slices"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/memex"
)

// layer is a segment, which of its documents are current, and its file in the
// cache. A layer without a file is an overlay, which only this process has.
type layer struct {
	corpus.Part
	file string
}

func newLayer(s *segment.Segment, file string) layer {
	return layer{corpus.Part{Segment: s, Current: slices.Repeat([]bool{true}, s.Len())}, file}
}

func (l layer) names() (names []string) {
	for i, current := range l.Current {
		if current {
			names = append(names, string(l.Name(i)))
		}
	}
	return names
}

// survey is how the files stand against the layers.
type survey struct {
	layers []layer
	// loose are the files that no layer holds as they are now.
	loose []string
	// litter is set if the cache holds something unusable.
	litter bool
}

// claim marks the document that is this version of the file, if there is one.
func (s *survey) claim(name string, stamp uint64) bool {
	for i := range s.layers {
		if doc, ok := s.layers[i].Find(name, stamp); ok {
			s.layers[i].Current[doc] = true
			return true
		}
	}
	return false
}

// surveyAll looks at every file, and at the cache as it is now.
func (x *Index) surveyAll() (*survey, error) {
	dir, err := scan.Open(x.dir)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	files, err := dir.Files(x.now())
	if err != nil {
		return nil, err
	}
	s := new(survey)
	known := slices.Clone(x.layers)
	if x.cache.mode == segment.Mapped { // the file may have been damaged since it was checked
		known = slices.DeleteFunc(known, func(l layer) bool { return l.file != "" })
	}
	s.layers, s.litter = x.cache.load(known)
	for _, l := range known {
		if !slices.ContainsFunc(s.layers, func(loaded layer) bool { return loaded.Segment == l.Segment }) {
			s.layers = append(s.layers, layer{Part: l.Part}) // still right, though it has no file now
		}
	}
	for i := range s.layers {
		s.layers[i].Current = make([]bool, s.layers[i].Len())
	}
	for _, f := range files {
		if !s.claim(f.Name, f.Stamp) {
			s.loose = append(s.loose, f.Name)
		}
	}
	return s, nil
}

// surveyChanged looks only at the named files, the others being known not to have changed.
func (x *Index) surveyChanged(names []string) (*survey, error) {
	dir, err := scan.Open(x.dir)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	s := &survey{layers: slices.Clone(x.layers)}
	for i := range s.layers {
		s.layers[i].Current = slices.Clone(s.layers[i].Current) // snapshots may hold the old
	}
	for _, name := range slices.Clone(names) {
		stem, _ := memex.Stem(name)
		for _, l := range s.layers {
			for doc := range l.WithStem(stem) { // x.yml too, since x.yaml hides it
				if l.Current[doc] {
					l.Current[doc], names = false, append(names, string(l.Name(doc)))
				}
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if stamp, exists := dir.Stamp(name, x.now()); exists && !s.claim(name, stamp) {
			s.loose = append(s.loose, name)
		}
	}
	return s, nil
}
