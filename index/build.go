package index

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-memex/open-memex/index/internal/scan"
	"github.com/open-memex/open-memex/index/internal/segment"
)

// build reads the named files into new segments, and hands them to keep one at a time.
func (x *Index) build(names []string, keep func(*segment.Segment)) error {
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
	advance := x.progress(len(names))
	const filesPerReader = 8
	reader := documenter{memories: x.dir, dir: dir, now: x.now}
	readers := slices.Repeat([]documenter{reader}, min(runtime.GOMAXPROCS(0), 1+len(names)/filesPerReader))
	for chunk := range slices.Chunk(names, (len(names)+segments-1)/segments) {
		docs := readAll(readers, chunk, advance)
		if len(docs) == 0 {
			continue
		}
		built, err := segment.Build(docs, x.cache.version)
		if err != nil {
			return err
		}
		keep(built)
	}
	return nil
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
		done++
		if done%128 == 0 || done == total {
			x.opts.Progress(done, total)
		}
	}
}
