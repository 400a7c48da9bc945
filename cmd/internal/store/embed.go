package store

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/store/vectors"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

func (w *Workspace) vectorsOf(m *encoder.Model, scope memex.Scope) vectors.File {
	return vectors.File{Dir: w.Paths.Of(vectorArea, scope), Model: m.Checksum(), Dimensions: m.Dimensions()}
}

// visibleVectors returns the caches of the scopes that the request may see.
func (w *Workspace) visibleVectors(m *encoder.Model) (files []vectors.File) {
	for _, at := range []memex.Location{memex.InPersonal, memex.InOutbox} {
		if w.Access.Scope.Covers(at) {
			files = append(files, w.vectorsOf(m, at.Scope()))
		}
	}
	return files
}

// vectorOf is blank for a text that is not English, of which the models know nothing.
func vectorOf(m *encoder.Model, text string) vectors.Vector {
	if !encoder.English(text) {
		return vectors.Blank(m.Dimensions())
	}
	return vectors.Of(m.Embed(text))
}

// unembedded yields the memories that want a vector. A digest gets none, since forgetting may rewrite it.
func unembedded(snapshot *index.Snapshot, has func(index.TextKey) bool) iter.Seq[index.Entry] {
	return func(yield func(index.Entry) bool) {
		asked := map[index.TextKey]bool{}
		for key, e := range snapshot.Texts(func(key index.TextKey) bool { return !has(key) && !asked[key] }) {
			asked[key] = true
			if !e.IsDigest() && !yield(e) {
				return
			}
		}
	}
}

// embed makes and saves the vectors of entries on all cores, until ctx ends. It calls made for one at a time.
func (w *Workspace) embed(
	ctx context.Context, m *encoder.Model, entries iter.Seq[index.Entry], made func(index.TextKey, vectors.Vector),
) error {
	var mu sync.Mutex
	var group errgroup.Group
	var unsaved atomic.Bool
	group.SetLimit(runtime.GOMAXPROCS(0))
	for e := range entries {
		if ctx.Err() != nil || unsaved.Load() {
			break
		}
		f, err := w.Read(e)
		if err != nil {
			continue // it has just gone
		}
		file := w.vectorsOf(m, e.Location.Scope())
		group.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			text := index.TextOf(f.Memory)
			key, v := index.KeyOf(text), vectorOf(m, text)
			mu.Lock()
			defer mu.Unlock()
			made(key, v)
			err := file.Add(key, v, func() bool { return exists(f.Path) })
			unsaved.Store(err != nil)
			return err
		})
	}
	return group.Wait()
}

// Embedding counts the memories that have a vector, and those that still want one.
type Embedding struct {
	Embedded int `json:"embedded"`
	Pending  int `json:"pending"`
}

func (w *Workspace) pending(m *encoder.Model) (pending []index.Entry, embedded int, err error) {
	snapshot, err := w.Snapshot(memex.Both)
	if err != nil {
		return nil, 0, err
	}
	has := map[index.TextKey]bool{}
	for _, file := range w.visibleVectors(m) {
		for key := range file.All() {
			has[key] = true
		}
	}
	for range snapshot.Texts(func(key index.TextKey) bool { return has[key] }) {
		embedded++
	}
	return slices.Collect(unembedded(snapshot, func(key index.TextKey) bool { return has[key] })), embedded, nil
}

// Embedding counts for a model.
func (w *Workspace) Embedding(m *encoder.Model) (Embedding, error) {
	pending, embedded, err := w.pending(m)
	return Embedding{embedded, len(pending)}, err
}

// Embed makes the missing vectors, if there is a model. A failure is only a warning, since words still work.
func (w *Workspace) Embed(ctx context.Context) {
	m := w.model()
	if m == nil {
		return
	}
	w.Refresh()
	pending, _, err := w.pending(m)
	done := 0
	err = cmp.Or(err, w.embed(ctx, m, slices.Values(pending), func(index.TextKey, vectors.Vector) {
		done++
		if progress := w.store.config.Progress; progress != nil {
			progress(done, len(pending))
		}
	}))
	if err != nil {
		w.Warn("free some space, and run `open-memex reindex`", "cannot save the vectors, so some memories are found by words alone: %v", err)
	}
}

// eraseVectors leaves a scope only the vectors of its memories as they are now.
func (w *Workspace) eraseVectors(scope memex.Scope) error {
	return vectors.Keep(w.Paths.Of(vectorArea, scope), func() (map[index.TextKey]bool, error) {
		w.Refresh()
		snapshot, err := w.Snapshot(scope)
		if err != nil {
			return nil, err
		}
		keys := map[index.TextKey]bool{}
		for key := range snapshot.Texts(func(index.TextKey) bool { return true }) {
			keys[key] = true
		}
		return keys, nil
	})
}
