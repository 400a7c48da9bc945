package store

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/store/vectors"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// catchingUp is what a request may spend on memories that have no vector yet.
const catchingUp = 100 * time.Millisecond

// Meaning is how close one text is to each memory.
type Meaning struct {
	ws    *Workspace
	ready sync.WaitGroup
	// model is nil if there is none, or it cannot read the text.
	model  *encoder.Model
	cosine func(vectors.Vector) float32
	// closeness has NaN for a memory that the model cannot read.
	closeness map[index.TextKey]float32
}

// Meaning starts the work on another core, so that the caller can take a snapshot meanwhile.
func (w *Workspace) Meaning(text string) *Meaning {
	m := &Meaning{ws: w}
	m.ready.Go(func() {
		m.model = w.model()
		if m.model == nil {
			return
		}
		v := vectorOf(m.model, text)
		if v.IsBlank() {
			m.model = nil
			return
		}
		m.cosine = v.Cosine()
		files := w.visibleVectors(m.model)
		m.closeness = make(map[index.TextKey]float32, files[len(files)-1].Len())
		for _, file := range files {
			for key, other := range file.All() {
				m.note(key, other)
			}
		}
	})
	return m
}

func (m *Meaning) note(key index.TextKey, v vectors.Vector) {
	if v.IsBlank() {
		m.closeness[key] = float32(math.NaN())
	} else {
		m.closeness[key] = m.model.Closeness(m.cosine(v))
	}
}

// In returns what index.Query.Closeness takes: nil, if the search is to go by words alone.
func (m *Meaning) In(snapshot *index.Snapshot) func(index.TextKey) (float32, bool) {
	if m == nil {
		return nil
	}
	m.ready.Wait()
	if m.model == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(m.ws.request, catchingUp)
	defer cancel()
	made := map[index.TextKey]vectors.Vector{}
	missing := unembedded(snapshot, func(key index.TextKey) bool {
		_, has := m.closeness[key]
		return has
	})
	_ = m.ws.embed(ctx, m.model, missing, func(key index.TextKey, v vectors.Vector) { made[key] = v }) // they count even if unsaved
	for key, v := range made {
		m.note(key, v)
	}
	return func(key index.TextKey) (float32, bool) {
		closeness, has := m.closeness[key]
		return closeness, has && !math.IsNaN(float64(closeness))
	}
}

// The closeness from which two texts may say the same, or just the opposite. A hint
// beside one new memory may be wrong more often than a report on all.
const (
	hintedRewording   = 0.58
	reportedRewording = 0.66
)

// Rewordings returns the memories that seem to say text in other words, the closest first.
func (w *Workspace) Rewordings(text string, scope memex.Scope) []index.Entry {
	meaning := w.Meaning(text)
	meaning.ready.Wait()
	if meaning.model == nil {
		return nil
	}
	snapshot, err := w.Snapshot(scope)
	if err != nil {
		return nil // it only suggests
	}
	closeness := meaning.In(snapshot)
	return closest(snapshot, func(key index.TextKey) float32 {
		c, _ := closeness(key)
		return c
	})
}

func closest(snapshot *index.Snapshot, closeness func(index.TextKey) float32) (entries []index.Entry) {
	of := map[memex.ID]float32{}
	for key, e := range snapshot.Texts(func(key index.TextKey) bool { return closeness(key) >= hintedRewording }) {
		of[e.ID] = closeness(key)
		entries = append(entries, e)
	}
	slices.SortStableFunc(entries, func(a, b index.Entry) int { return cmp.Compare(of[b.ID], of[a.ID]) })
	return entries
}

// AllRewordings returns, for each memory that has a vector, those that seem to say the same.
// Since that compares every pair, of a large store only the newest are compared with all.
func (w *Workspace) AllRewordings(snapshot *index.Snapshot) map[memex.ID][]memex.ID {
	const mostPairs = 100e6
	model := w.model()
	if model == nil {
		return nil
	}
	w.Meaning("the").In(snapshot) // to catch up
	saved := map[index.TextKey]vectors.Vector{}
	for _, file := range w.visibleVectors(model) {
		for key, v := range file.All() {
			saved[key] = v.Clone()
		}
	}
	var ids []memex.ID
	var all []vectors.Vector
	for key, e := range snapshot.Texts(func(key index.TextKey) bool { return !saved[key].IsBlank() }) {
		ids = append(ids, e.ID)
		all = append(all, saved[key])
	}
	pairs := map[memex.ID][]memex.ID{}
	for i := 0; i < len(all) && i*len(all) < mostPairs; i++ {
		cosine := all[i].Cosine()
		for j := i + 1; j < len(all); j++ {
			if model.Closeness(cosine(all[j])) >= reportedRewording {
				pairs[ids[i]] = append(pairs[ids[i]], ids[j])
				pairs[ids[j]] = append(pairs[ids[j]], ids[i])
			}
		}
	}
	return pairs
}
