package index

import (
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
)

// build reads the named files into new segments, and hands them to keep one at
// a time. Unless they are to be saved, they are overlays.
func (x *Index) build(names []string, toSave bool, keep func(*segment.Segment)) error {
	if len(names) == 0 {
		return nil
	}
	dir, err := scan.Open(x.dir)
	if err != nil {
		return err
	}
	defer dir.Close()
	slices.Sort(names)
	names = slices.Compact(names)
	segments := (len(names) + segment.MaxDocs - 1) / segment.MaxDocs
	if segments > 2 {
		defer beFrugal()()
	}
	advance := x.progress(len(names))
	const filesPerReader = 8
	readers := slices.Repeat([]documenter{{memories: x.dir, dir: dir}}, min(runtime.GOMAXPROCS(0), 1+len(names)/filesPerReader))
	encode := segment.BuildOverlay
	if toSave {
		encode = segment.Build
	}
	// One segment is encoded while the files of the next are read. More at once would only cost memory.
	var encoder errgroup.Group
	encoder.SetLimit(1)
	for chunk := range slices.Chunk(names, (len(names)+segments-1)/segments) {
		docs := readAll(readers, chunk, advance)
		if len(docs) == 0 {
			continue
		}
		encoder.Go(func() error {
			built, err := encode(docs, x.cache.version)
			if err == nil {
				keep(built)
			}
			return err
		})
	}
	return encoder.Wait()
}

var longBuild sync.Mutex

// beFrugal bounds the heap during a long build, which makes little but garbage.
func beFrugal() (done func()) {
	longBuild.Lock()
	usual := debug.SetGCPercent(75)
	return func() {
		defer longBuild.Unlock()
		debug.SetGCPercent(usual)
		runtime.GC()         // bluge's pooled buffers outlive one collection
		debug.FreeOSMemory() // before the segments are read, or the two would add up
	}
}

// readAll reads files with every reader at once, and keeps their order.
func readAll(readers []documenter, names []string, advance func()) []segment.Doc {
	docs := make([]segment.Doc, len(names))
	var next atomic.Int64
	var workers sync.WaitGroup
	for r := range readers {
		workers.Go(func() {
			d := &readers[r]
			for i := int(next.Add(1)) - 1; i < len(names); i = int(next.Add(1)) - 1 {
				if doc, exists := d.read(names[i]); exists {
					docs[i] = doc
				}
				advance()
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(docs, func(doc segment.Doc) bool { return doc.Name == "" })
}

// progress returns a function to call for each of total files, from any goroutine.
func (x *Index) progress(total int) func() {
	if x.opts.Progress == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; done%128 == 0 || done == total {
			x.opts.Progress(done, total)
		}
	}
}
