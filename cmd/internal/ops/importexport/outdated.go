package importexport

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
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
	// Replacement is what the file says instead, and AppliesTo for which files.
	Replacement string   `json:"replacement,omitempty"`
	AppliesTo   []string `json:"applies_to,omitempty"`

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

func (run *importRun) outdated(ctx context.Context) ([]Outdated, error) {
	e, now := run.earlier, run.ws.Now()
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
	list := slices.DeleteFunc(append(e.unsaid(ctx), e.bareOnes()...), func(o Outdated) bool {
		_, pending := rules.PendingSuccessor(index.EntryOf(o.old), snapshot.Referrers(o.old.ID), now)
		return pending || !o.old.Live(now) || !source.Of(o.old.Location).Writable
	})
	for i := range list {
		o := &list[i]
		o.ID, o.Content, o.Path = o.old.ID, o.old.Content, display(run.ws, o.Path)
		if o.next != nil {
			o.Replacement, o.AppliesTo = o.next.masked, o.next.Memory.AppliesTo
		}
	}
	slices.SortFunc(list, func(a, b Outdated) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Content, b.Content)) })
	return list, nil
}

// unsaid returns the memories that their pages have changed or lost.
func (e *earlier) unsaid(ctx context.Context) (list []Outdated) {
	for id, old := range e.memories {
		if e.said[id] || !old.Standing() {
			continue
		}
		page := e.pageOf(old)
		switch saysIt := func(a arrival) bool { return sameRule(old, a) }; {
		case page == "" && old.Origin == memex.ExternalSource && unedited(old):
			// Of a memory that names no page, only a close match shows which it was.
			if next := e.successor(ctx, slices.Concat(slices.Collect(maps.Values(e.arrivals))...), old); next != nil {
				list = append(list, Outdated{Change: Changed, Path: next.Path, old: old, next: next})
			}
		case !e.read[page] && !e.wentMissing(page), slices.ContainsFunc(e.arrivals[page], saysIt):
		default:
			o := Outdated{Change: Gone, Path: page, old: old, next: e.successor(ctx, e.arrivals[page], old)}
			if o.next != nil {
				o.Change = Changed
			}
			list = append(list, o)
		}
	}
	return list
}

// bareOnes leaves alone a memory that someone has edited since.
func (e *earlier) bareOnes() (list []Outdated) {
	for page, arrivals := range e.arrivals {
		for _, a := range arrivals {
			for _, old := range e.bare[a.Memory.ID] {
				if unedited(old) && !sameRule(old, a) {
					list = append(list, Outdated{Change: Bare, Path: page, old: old, next: &a})
				}
			}
		}
	}
	return list
}

func unedited(f memex.File) bool { return f.ID == derivedID(f.Location.Scope(), f.Content, nil) }

func sameRule(old memex.File, a arrival) bool {
	return memex.Fold(old.Content) == memex.Fold(a.masked) && slices.Equal(old.AppliesTo, a.Memory.AppliesTo)
}

// wentMissing reports whether a page is deleted from the folder that was searched.
func (e *earlier) wentMissing(page string) bool {
	if page == "" || !formats.Within(e.searched, page) {
		return false
	}
	_, err := os.Lstat(page)
	return errors.Is(err, fs.ErrNotExist)
}

// successor returns the passage that old was changed into, if one is enough like it.
func (e *earlier) successor(ctx context.Context, passages []arrival, old memex.File) (best *arrival) {
	was, most := wordSet(old.Content), 0.0
	for i := range passages {
		a := &passages[i]
		f, here := e.memories[a.Memory.ID]
		// A passage that came in with old is likely its neighbour, and one of an unknown page a stranger.
		enough := 0.5
		if here && f.CreatedAt.Equal(old.CreatedAt) || e.pageOf(old) == "" {
			enough = 0.75
		}
		taken := len(e.bare[a.Memory.ID]) > 0 || here && !f.Standing() && f.Type != memex.TypeDecision
		if share := a.words.likeness(was); share >= enough && share > most && !taken && (here || !e.wasForgotten(ctx, *a)) {
			best, most = a, share
		}
	}
	return best
}

// passageWords are those of a passage's body, and those of all of it.
type passageWords struct{ body, all map[string]bool }

// likeness runs from 0 to 1. Headings are left out of the count, since neighbours share them.
func (p passageWords) likeness(other map[string]bool) float64 {
	common, missing := 0, 0
	for word := range other {
		if p.body[word] {
			common++
		} else if !p.all[word] {
			missing++
		}
	}
	return 2 * float64(common) / float64(max(1, common+missing+len(p.body)))
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range wordsOf(text) {
		set[word] = true
	}
	return set
}
