package store

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// View is a memory as every front end shows it: its file's keys with defaults
// filled in and the review state as it reads now, and what we know about it.
type View struct {
	Schema int `json:"schema"`
	memex.Memory
	// Extra holds the file's unknown keys, apart so that none can pose as one of ours.
	Extra map[string]json.RawMessage `json:"extra,omitempty"`

	Scope    memex.Scope    `json:"scope"`
	Location memex.Location `json:"location"`
	Path     string         `json:"path"`
	Revision memex.Revision `json:"revision"`
	// Stale is the reason to doubt the memory, if there is one.
	Stale string `json:"stale,omitempty"`
	// ReplacementPending is a draft that will supersede the memory once submitted.
	ReplacementPending memex.ID `json:"replacement_pending,omitempty"`
	// ContradictedBy are the live memories with a contradicts link to or from this one.
	ContradictedBy []memex.ID `json:"contradicted_by,omitempty"`
	// Elsewhere is set on a memory that was submitted on another branch.
	Elsewhere bool    `json:"elsewhere,omitempty"`
	Salience  float64 `json:"salience"`
	// Score is set in a search.
	Score float64 `json:"score,omitempty"`
}

// View describes f.
func (w *Workspace) View(f memex.File) View { return w.view(f, index.EntryOf(f)) }

func (w *Workspace) view(f memex.File, entry index.Entry) View {
	v := View{
		Schema: memex.Schema, Memory: f.Clone(),
		Scope: f.Location.Scope(), Location: f.Location, Path: f.Path, Revision: entry.Revision,
		Stale: w.staleness(f), Elsewhere: w.Elsewhere(f), Salience: w.Salience(entry),
	}
	v.ReviewState = w.State(entry)
	v.CreatedAt = memex.Timestamp(entry.CreatedAt)
	if !f.CreatedAt.IsZero() {
		v.CreatedAt = f.CreatedAt
	}
	if v.UpdatedAt.IsZero() {
		v.UpdatedAt = v.CreatedAt
	}
	v.Tags, v.Aliases, v.Anchors = List(v.Tags), List(v.Aliases), List(v.Anchors)
	v.Links, v.ReviewHistory = List(v.Links), List(v.ReviewHistory)
	if v.Fact != nil { // a corrected value must not show beside the live one; `fact inspect` has both
		v.Fact.History, v.Fact.Receipts = nil, nil
	}
	for _, extra := range f.Extras {
		if v.Extra == nil {
			v.Extra = map[string]json.RawMessage{}
		}
		v.Extra[extra.Key] = extra.JSON()
	}
	snapshot, err := w.covering(v.Scope)
	if err != nil {
		w.Report(memex.ProblemOf("", err))
		return v
	}
	referrers, now := snapshot.Referrers(entry.ID), w.Now()
	if successor, ok := successorAmong(referrers, entry, now); ok {
		v.ReplacementPending = successor.ID
	}
	v.ContradictedBy = contradictions(snapshot, referrers, entry, now)
	return v
}

// Views reads and describes entries. One whose file has just gone or broken is
// left out, so the result may be shorter.
func (w *Workspace) Views(entries []index.Entry) []View {
	views := make([]View, 0, len(entries))
	for _, e := range entries {
		switch f, err := w.Read(e); {
		case err == nil:
			views = append(views, w.View(f))
		case !memex.HasCode(err, memex.CodeNotFound):
			w.Report(memex.ProblemOf(w.Place(e.Location).PathOf(e.ID), err))
		}
	}
	return views
}

// ViewOfHit describes what a search found, unless its file has gone or broken since.
func (w *Workspace) ViewOfHit(hit index.Hit) (View, bool) {
	if hit.File != nil {
		return w.view(*hit.File, hit.Entry), true
	}
	if views := w.Views([]index.Entry{hit.Entry}); len(views) > 0 {
		return views[0], true
	}
	return View{}, false
}

// Marks are the warnings to show beside a memory, in a few words each.
func (v View) Marks() []string {
	var marks []string
	add := func(applies bool, mark string) {
		if applies {
			marks = append(marks, mark)
		}
	}
	add(v.Status != memex.Active && v.SupersededBy == "", string(v.Status))
	add(v.SupersededBy != "", string(v.Status)+", replaced by "+string(v.SupersededBy))
	add(v.Fact != nil && v.Fact.State == memex.SlotConflict, "conflicting values")
	add(v.Expired(time.Now()), "expired")
	add(v.Elsewhere, "on another branch")
	add(v.ReplacementPending != "", "replacement pending: "+string(v.ReplacementPending))
	for _, id := range v.ContradictedBy {
		add(true, "contradicted by "+string(id))
	}
	add(v.Stale != "", "stale: "+v.Stale)
	return marks
}

// contradictions works both ways: if a contradicts b, b contradicts a.
func contradictions(snapshot *index.Snapshot, referrers []index.Entry, e index.Entry, now time.Time) []memex.ID {
	var ids []memex.ID
	for _, other := range referrers {
		if other.Live(now) && slices.Contains(other.Links, memex.Link{Type: memex.LinkContradicts, To: e.ID}) {
			ids = append(ids, other.ID)
		}
	}
	for _, link := range e.Links {
		if link.Type != memex.LinkContradicts {
			continue
		}
		if other, ok := snapshot.Entry(link.To); ok && other.Live(now) {
			ids = append(ids, other.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// List returns items, but never nil, which JSON would show as null.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
