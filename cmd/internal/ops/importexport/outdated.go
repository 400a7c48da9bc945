package importexport

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Change says how a page differs from a memory that came from it.
type Change string

// The changes. A Bare memory is from a release that left out its headings or its scope.
const (
	Changed Change = "changed"
	Gone    Change = "gone"
	Bare    Change = "bare"
)

// Outdated is an imported memory that its file no longer says.
type Outdated struct {
	ID      memex.ID `json:"id"`
	Content string   `json:"content"`
	Path    string   `json:"path"`
	Change  Change   `json:"change"`
	// Replacement is what the file says instead.
	Replacement string `json:"replacement,omitempty"`

	old  memex.File
	next *arrival
}

// update finds the outdated memories, and retires them if that is wanted.
func (run *importRun) update(ctx context.Context) error {
	outdated, err := run.outdated(ctx)
	run.result.Outdated = outdated
	if err != nil || len(outdated) == 0 || run.req.DryRun {
		return err
	}
	mayAsk := run.req.AcceptUpdate != nil && !run.req.Yes
	if wanted := run.req.Update || mayAsk && run.req.AcceptUpdate(outdated); !wanted {
		return nil
	}
	return run.retire(ctx, outdated)
}

func (run *importRun) outdated(ctx context.Context) (list []Outdated, err error) {
	e := run.earlier
	if len(e.read) == 0 && run.req.Path != "" {
		return nil, nil // no page was read
	}
	if err := e.load(); err != nil {
		return nil, err
	}
	snapshot, err := run.ws.Snapshot(run.ws.Access.Scope)
	if err != nil {
		return nil, err
	}
	add := func(old memex.File, page string, change Change, next *arrival) {
		_, pending := rules.PendingSuccessor(index.EntryOf(old), snapshot.Referrers(old.ID), run.ws.Now())
		if !old.Live(run.ws.Now()) || pending || !source.Of(old.Location).Writable {
			return
		}
		o := Outdated{ID: old.ID, Content: old.Content, Path: display(run.ws, page), Change: change, old: old, next: next}
		if next != nil {
			o.Replacement = next.masked
		}
		list = append(list, o)
	}
	for id, old := range e.memories {
		if page := e.pageOf(old); !e.said[id] && (e.read[page] || e.wentMissing(page)) && !e.stillSays(page, old) {
			next := e.successor(ctx, page, old)
			add(old, page, changeTo(next), next)
		}
	}
	for page, arrivals := range e.arrivals {
		for _, a := range arrivals {
			for _, old := range e.bare[a.Memory.ID] {
				if edited := old.ID != derivedID(a.at.Scope(), old.Content, nil); !edited && !sameRule(old, a) {
					add(old, page, Bare, &a)
				}
			}
		}
	}
	slices.SortFunc(list, func(a, b Outdated) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Content, b.Content)) })
	return list, nil
}

func changeTo(next *arrival) Change {
	if next == nil {
		return Gone
	}
	return Changed
}

// wentMissing reports whether a page is deleted from the folder that was searched.
func (e *earlier) wentMissing(page string) bool {
	if page == "" || !formats.Within(e.searched, page) {
		return false
	}
	_, err := os.Lstat(page)
	return errors.Is(err, fs.ErrNotExist)
}

// stillSays reports whether a page has old's text, as when both were edited alike.
func (e *earlier) stillSays(page string, old memex.File) bool {
	return slices.ContainsFunc(e.arrivals[page], func(a arrival) bool { return sameRule(old, a) })
}

func sameRule(old memex.File, a arrival) bool {
	return memex.Fold(old.Content) == memex.Fold(a.masked) && slices.Equal(old.AppliesTo, a.Memory.AppliesTo)
}

// successor returns the passage of a page that old was changed into, if one is enough like it.
func (e *earlier) successor(ctx context.Context, page string, old memex.File) (best *arrival) {
	was, likeness := wordSet(old.Content), 0.5
	for _, a := range e.arrivals[page] {
		// A passage that was there beside old is its neighbour.
		if f, here := e.memories[a.Memory.ID]; here && (!f.Standing() || f.CreatedAt.Equal(old.CreatedAt) && f.Type != memex.TypeDecision) {
			continue
		}
		// The headings are left out of the count, since neighbours share them.
		now, all := wordSet(a.Quotes), wordSet(a.masked)
		common, missing := 0, 0
		for word := range was {
			if now[word] {
				common++
			} else if !all[word] {
				missing++
			}
		}
		if share := 2 * float64(common) / float64(common+missing+len(now)); share >= likeness && !e.wasForgotten(ctx, a) {
			best, likeness = &a, share
		}
	}
	return best
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range wordsOf(text) {
		set[word] = true
	}
	return set
}
