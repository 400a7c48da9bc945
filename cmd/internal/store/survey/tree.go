package survey

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/internal/parallel"
	"github.com/open-memex/open-memex/memex"
)

// tree is the work tree as it is now.
type tree struct {
	Site
	repo gitsync.Repo
	head gitsync.Hash
	// files are all that git does not ignore, and sparse those left out of this checkout.
	files, sparse []string
	// edits are the tracked files that may differ from head. The unsettled add the untracked.
	edits     []gitsync.FileChange
	unsettled []string
}

func openTree(ctx context.Context, site Site) (t *tree, err error) {
	t = &tree{Site: site, repo: gitsync.Open(site.Root)}
	if t.head, err = t.repo.Resolve(ctx, "HEAD"); err != nil || t.head == "" {
		return t, err
	}
	var listing gitsync.Listing
	var group errgroup.Group
	group.Go(func() (err error) {
		listing, err = t.repo.List(ctx)
		return err
	})
	group.Go(func() (err error) {
		t.edits, err = t.repo.ChangedSince(ctx, t.head)
		return err
	})
	err = group.Wait()

	deleted := map[string]bool{}
	t.unsettled = slices.DeleteFunc(slices.Clone(listing.Untracked), site.isMemory)
	for _, edit := range t.edits {
		t.unsettled = append(t.unsettled, edit.Path)
		deleted[edit.Path] = !site.exists(edit.Path)
	}
	t.sparse = listing.Sparse
	t.files = slices.DeleteFunc(append(listing.Tracked, listing.Untracked...), func(path string) bool {
		return deleted[path] || site.isMemory(path)
	})
	return t, err
}

func (s Site) isMemory(path string) bool {
	rest, ok := strings.CutPrefix(path, s.MemoryDir)
	return ok && strings.HasPrefix(rest, "/")
}

// read returns nothing for a file that is no evidence.
func (s Site) read(path string) []byte {
	const maxBytes = 16 << 20
	if !doubt.Testifies(path) {
		return nil
	}
	data, _, _ := memex.ReadRegular(filepath.Join(s.Root, path), maxBytes)
	return textOnly(data)
}

func textOnly(data []byte) []byte {
	const sniffed = 8000 // as git does
	if bytes.IndexByte(data[:min(len(data), sniffed)], 0) >= 0 {
		return nil
	}
	return data
}

// stillValid returns what holds of the last survey. Its Unsettled are then all files that changed since.
func (t *tree) stillValid(ctx context.Context, last record) record {
	if last.Head != t.head && last.Head != "" {
		changes, err := t.repo.Between(ctx, last.Head, t.head)
		if err != nil {
			return record{} // the commit is gone
		}
		for _, c := range changes {
			last.Unsettled = append(last.Unsettled, c.Path)
		}
		if base, _ := t.repo.MergeBase(ctx, last.Head, t.head); base != last.Head {
			last.Answers = nil // another branch has another past
		}
	}
	last.Unsettled = append(last.Unsettled, t.unsettled...)
	return last
}

// witnesses finds a file for each term. Files that have not changed since the
// last survey are read only for terms that are new, or that lost their witness.
func (t *tree) witnesses(ctx context.Context, terms map[doubt.Term]key, last record) (map[key]string, error) {
	changed := map[string]bool{}
	for _, path := range last.Unsettled {
		changed[path] = true
	}
	witnesses, sought := make(map[key]string, len(terms)), map[doubt.Term]key{}
	for term, k := range terms {
		witnesses[k] = last.Witnesses[k]
		if witnesses[k] == "" || changed[witnesses[k]] {
			witnesses[k], sought[term] = "", k
		}
	}
	var fresh, rest []string
	for _, path := range t.files {
		if changed[path] {
			fresh = append(fresh, path)
		} else {
			rest = append(rest, path)
		}
	}
	t.search(ctx, fresh, sought, witnesses)
	maps.DeleteFunc(sought, func(_ doubt.Term, k key) bool {
		witness, known := last.Witnesses[k]
		return known && witness == ""
	})
	t.search(ctx, rest, sought, witnesses)
	return witnesses, ctx.Err()
}

// search moves each term that it finds from sought to witnesses. It goes in
// rounds of growing size, so that common words soon cost nothing.
func (t *tree) search(ctx context.Context, files []string, sought map[doubt.Term]key, witnesses map[key]string) {
	var mu sync.Mutex
	for round := 16; len(files) > 0 && len(sought) > 0; round *= 4 {
		lexicon, batch := doubt.NewLexicon(slices.Collect(maps.Keys(sought))), files[:min(round, len(files))]
		files = files[len(batch):]
		inParallel(ctx, batch, func(path string) {
			uses := lexicon.In(path, t.read(path))
			mu.Lock()
			defer mu.Unlock()
			for term := range uses {
				if k, ok := sought[term]; ok {
					witnesses[k] = path
					delete(sought, term)
				}
			}
		})
	}
}

// inParallel passes over the items that are left once ctx ends.
func inParallel[T any](ctx context.Context, items []T, do func(T)) {
	parallel.For(len(items), func(i int) {
		if ctx.Err() == nil {
			do(items[i])
		}
	})
}

// named returns the terms that name a file or a folder.
func (t *tree) named(terms map[doubt.Term]key) map[doubt.Term]bool {
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(terms)), func(t doubt.Term) bool { return !t.MayBePath() })
	lexicon, named := doubt.NewLexicon(paths), map[doubt.Term]bool{}
	for _, path := range slices.Concat(t.files, t.sparse) {
		for _, term := range lexicon.Naming(path) {
			named[term] = true
		}
	}
	return named
}
