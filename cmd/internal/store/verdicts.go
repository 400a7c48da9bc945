package store

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Verdicts remembers how doubtful each memory was found, for as long as nothing that
// this rests on has changed. A stat of its files then stands in for reading them.
type Verdicts struct {
	ws         *Workspace
	last, next map[uint64]doubt.Level
	missed     map[memex.ID]uint64
	// dug stands for the earlier code that the last survey found.
	dug string
}

// Verdicts returns those of the last request that saved them.
func (w *Workspace) Verdicts() *Verdicts {
	dug, _ := stampOf(w.treeCache("originals"))
	last := memo.Load[map[uint64]doubt.Level](w.treeCache("verdicts"))
	return &Verdicts{ws: w, last: last, next: map[uint64]doubt.Level{}, missed: map[memex.ID]uint64{}, dug: dug}
}

// Find returns what is remembered of e.
func (v *Verdicts) Find(e index.Entry) (level doubt.Level, found bool) {
	key, steady := v.keyOf(e)
	if !steady {
		return "", false
	}
	level, found = v.last[key]
	if found {
		v.next[key] = level
	} else {
		v.missed[e.ID] = key
	}
	return level, found
}

// Keep takes the verdict on a memory that Find missed, under its files as they were then.
func (v *Verdicts) Keep(id memex.ID, level doubt.Level) {
	if key, steady := v.missed[id]; steady {
		v.next[key] = level
	}
}

// keyOf is not steady if an anchored file is missing, since the verdict then rests on where it has moved.
func (v *Verdicts) keyOf(e index.Entry) (key uint64, steady bool) {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, string(e.ID)+string(e.Revision)+v.dug) // a hash takes every write
	stamp := func(path string) bool {
		stamp, settled := stampOf(filepath.Join(v.ws.Project.Root, path))
		_, _ = io.WriteString(hash, stamp)
		return settled
	}
	for _, loss := range v.ws.recalled().losses[e.ID] {
		_, _ = fmt.Fprint(hash, loss)
		stamp(loss.Was)
	}
	for _, path := range e.AnchorPaths {
		if !stamp(anchor.CleanPath(path)) {
			return 0, false
		}
	}
	return hash.Sum64(), true
}

// Save forgets the verdicts that this request did not ask for.
func (v *Verdicts) Save() {
	if !maps.Equal(v.last, v.next) {
		memo.Save(v.ws.treeCache("verdicts"), v.next)
	}
}

// stampOf changes when a file does. It is not settled while another change could still get the same time.
func stampOf(path string) (stamp string, settled bool) {
	const tick = 2 * time.Second // of the coarsest file systems
	info, err := os.Stat(path)
	if err != nil {
		return "", false
	}
	stamp = strconv.FormatInt(info.Size(), 36) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 36)
	return stamp, time.Since(info.ModTime()) > tick
}
