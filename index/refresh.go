package index

import (
	"errors"
	"slices"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
)

// current returns the documents as the files hold them now.
func (x *Index) current() (*corpus.Set, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.set != nil && len(x.layers) == 0 && missing(x.dir.Path) {
		return x.set, nil // as the outbox and the personal store often are
	}
	var changed []string
	complete := false
	if x.opts.Watch {
		changed, complete = x.watcher.Changes(x.dir.Path)
	}
	complete = complete && x.set != nil
	changed = append(changed, x.unsure...)
	if complete && len(changed) == 0 {
		return x.set, nil
	}
	if err := x.refresh(changed, complete); err != nil {
		x.set = nil // the watcher will not tell of these changes again
		return nil, err
	}
	return x.set, nil
}

func (x *Index) refresh(changed []string, complete bool) (err error) {
	var s *survey
	if complete {
		s, err = x.surveyChanged(changed)
	}
	// Another process may have saved these files already, which only a full look shows.
	if !complete || err == nil && x.shouldSave(s) {
		s, err = x.surveyAll()
	}
	if err != nil {
		return err
	}
	if x.shouldSave(s) {
		unlock, err := x.cache.lock(false)
		if unlock != nil {
			defer unlock()
			return x.save(s)
		}
		if err != nil {
			x.saveAfter = x.now().Add(saveRetry)
		}
	}
	s.dissolve(func(l layer) bool { return l.Count() == 0 })
	s.mergeSmall(func(l layer) bool { return l.file == "" })
	return x.settle(s, false)
}

const saveRetry = time.Minute

func (x *Index) shouldSave(s *survey) bool {
	if x.now().Before(x.saveAfter) {
		return false
	}
	return s.wantsSaving(x.opts.Watch) || sizeOf(x.dir, s.loose) > mostUnsavedBytes
}

// save writes the cache, whose lock it holds. A failure to write is no error.
func (x *Index) save(s *survey) (err error) {
	// Another writer may have finished between the survey and the lock.
	if now, _ := x.cache.load(s.layers); !slices.Equal(filesOf(now), filesOf(s.layers)) {
		x.layers = now
		if s, err = x.surveyAll(); err != nil {
			return err
		}
	}
	s.dissolve(func(l layer) bool { return l.file == "" || mostlyOutdated(l) })
	s.mergeSmall(func(layer) bool { return true })
	if err = x.settle(s, true); err != nil && x.set != nil {
		x.saveAfter, err = x.now().Add(saveRetry), nil
	}
	return err
}

func filesOf(layers []layer) (files []string) {
	for _, l := range layers {
		if l.file != "" {
			files = append(files, l.file)
		}
	}
	return files
}

// settle reads the loose files, and makes the result the index's state. If it
// only fails to save, that state is set all the same.
func (x *Index) settle(s *survey, save bool) error {
	if x.set != nil && !save && len(s.loose) == 0 && slices.EqualFunc(s.layers, x.layers, sameDocuments) {
		x.layers = s.layers
		return nil // the set keeps what it has worked out
	}
	x.set = nil
	var saveErr error
	if err := x.build(s.loose, func(built *segment.Segment) {
		l := newLayer(built, "")
		if save && saveErr == nil {
			l, saveErr = x.cache.save(built)
		}
		s.layers = append(s.layers, l)
	}); err != nil {
		return err
	}
	if save {
		saveErr = errors.Join(saveErr, x.cache.sweep(s.layers))
	}
	parts := make([]corpus.Part, len(s.layers))
	for i, l := range s.layers {
		parts[i] = l.Part
	}
	x.layers, x.set, x.unsure = s.layers, corpus.NewSet(parts), nil
	all := corpus.Of(x.set)
	for _, doc := range all.Troubled() {
		if all.Stamp(doc) == scan.Unknown {
			x.unsure = append(x.unsure, string(all.Name(doc)))
		}
	}
	return saveErr
}

func sameDocuments(a, b layer) bool {
	return a.Segment == b.Segment && slices.Equal(a.Current, b.Current)
}
