// Package moves knows where missing files and folders have gone. Asking git
// takes the whole tree, so each answer is remembered for as long as it fits.
package moves

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Follower follows the paths of one work tree, during one request.
type Follower struct {
	root, cache string
	repo        gitsync.Repo
	tracer      *gitsync.Tracer
	book        book
	present     map[string]bool
	changed     bool
	// News is a move that was not known before this request: its old and new path.
	News [2]string
}

// book is what is remembered.
type book struct {
	// Folders have moved whole, which answers for every file below them.
	Folders map[string]string
	Files   map[string]entry
}

type entry struct {
	anchor.Trace
	// Head was checked out when no new path was found.
	Head gitsync.Hash
}

// Open reads what is remembered in the file cache.
func Open(root, cache string) *Follower {
	repo := gitsync.Open(root)
	f := &Follower{root: root, cache: cache, repo: repo, tracer: repo.NewTracer(), present: map[string]bool{}}
	if f.book = memo.Load[book](cache); f.book.Folders == nil || f.book.Files == nil {
		f.book = book{map[string]string{}, map[string]entry{}}
	}
	return f
}

// Save remembers what was learnt.
func (f *Follower) Save() {
	if f.changed {
		memo.Save(f.cache, f.book)
	}
	f.changed = false
}

// Retry forgets the searches that found nothing at another commit.
func (f *Follower) Retry(ctx context.Context) {
	head, _ := f.repo.Resolve(ctx, "HEAD") // if git fails, all are tried again
	maps.DeleteFunc(f.book.Files, func(_ string, e entry) bool { return e.Renamed == "" && e.Head != head })
}

// Exists reports whether the work tree has a file or folder.
func (f *Follower) Exists(name string) bool {
	present, known := f.present[name]
	if !known {
		_, err := os.Lstat(filepath.Join(f.root, name))
		present = err == nil
		f.present[name] = present
	}
	return present
}

// Known returns what is remembered of a missing path, without asking git.
func (f *Follower) Known(missing string) (anchor.Trace, bool) {
	if e, ok := f.book.Files[missing]; ok && e.Renamed != "" && f.Exists(e.Renamed) {
		return e.Trace, true
	}
	for folder := missing; folder != path.Dir(folder) && !f.Exists(folder); folder = path.Dir(folder) {
		to, moved := f.book.Folders[folder]
		if now := path.Join(to, strings.TrimPrefix(missing, folder)); moved && f.Exists(now) {
			return anchor.Trace{Renamed: now}, true
		}
	}
	e, ok := f.book.Files[missing]
	return e.Trace, ok && e.Renamed == ""
}

// File follows a missing file, which was anchored at a commit.
func (f *Follower) File(ctx context.Context, missing string, anchoredAt gitsync.Hash) (anchor.Trace, error) {
	if trace, ok := f.Known(missing); ok {
		return trace, nil
	}
	trace, err := f.tracer.Trace(ctx, missing, anchoredAt)
	switch {
	case err != nil || trace.Sparse:
	case trace.Renamed != "":
		f.noteMove(missing, trace)
	default:
		f.noteLoss(ctx, missing, trace)
	}
	return trace, err
}

// Root follows the missing file or folder at which a glob starts. It returns "" if that went nowhere.
func (f *Follower) Root(ctx context.Context, missing string) (string, error) {
	if trace, ok := f.Known(missing); ok {
		return trace.Renamed, nil
	}
	departed, err := f.tracer.Departed(ctx, missing)
	if err != nil {
		return "", err
	}
	// A folder has moved if most of a sample of its files went to one place.
	sample, votes := min(len(departed), 5), map[string]int{}
	for i := range sample {
		file := departed[i*len(departed)/sample]
		trace, err := f.tracer.Trace(ctx, file, "")
		if err != nil {
			return "", err
		}
		to, kept := strings.CutSuffix(trace.Renamed, strings.TrimPrefix(file, missing))
		votes[to]++
		if kept && to != "" && votes[to] > sample/2 {
			f.noteMove(missing, anchor.Trace{Renamed: to})
			return to, nil
		}
	}
	f.noteLoss(ctx, missing, anchor.Trace{})
	return "", nil
}

func (f *Follower) noteMove(missing string, trace anchor.Trace) {
	f.changed = true
	f.News = [2]string{missing, trace.Renamed}
	f.book.Files[missing] = entry{Trace: trace}
	// The topmost folder that is gone, and whose paths went on unchanged, is taken to have moved whole.
	top, _ := gitsync.SplitMove(missing, trace.Renamed)
	for from, to := missing, trace.Renamed; from != top; {
		from, to = path.Dir(from), path.Dir(to)
		if !f.Exists(from) {
			f.book.Folders[from] = to
			f.News = [2]string{from, to}
		}
	}
}

// noteLoss waits until the deletion is committed: before that, it may be half of a move.
func (f *Follower) noteLoss(ctx context.Context, missing string, trace anchor.Trace) {
	head, err := f.repo.Resolve(ctx, "HEAD")
	if err != nil || head == "" {
		return
	}
	if atHead, err := f.repo.Objects(ctx, []string{gitsync.FileAt(head, missing)}); err == nil && atHead[0].Hash == "" {
		f.changed = true
		f.book.Files[missing] = entry{trace, head}
	}
}
