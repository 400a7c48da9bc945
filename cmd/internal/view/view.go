// Package view describes a memory as a reader sees it: its state, its salience,
// and the reasons to doubt it.
package view

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Memory is a memory as every front end shows it: its file's keys with defaults
// filled in and the review state as it reads now, and what we know about it.
type Memory struct {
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
	// Doubt says how much that reason weighs.
	Doubt doubt.Level `json:"doubt,omitempty"`
	// ReplacementPending is a draft that will supersede the memory once submitted.
	ReplacementPending memex.ID `json:"replacement_pending,omitempty"`
	// ContradictedBy are the live memories with a contradicts link to or from this one.
	ContradictedBy []memex.ID `json:"contradicted_by,omitempty"`
	// Elsewhere is set on a memory that was submitted on another branch.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// WaitingOn is that branch, if it is known.
	WaitingOn string `json:"waiting_on,omitempty"`
	// Followed names the source of another team's memory.
	Followed string  `json:"followed,omitempty"`
	Salience float64 `json:"salience"`
	// Score is set in a search.
	Score float64 `json:"score,omitempty"`

	expired bool
	file    memex.File
}

// Of describes f.
func Of(ws *store.Workspace, f memex.File) Memory { return describe(ws, f, index.EntryOf(f)) }

// Alone is Of without what other memories say of f, and so needs no snapshot.
func Alone(ws *store.Workspace, f memex.File) Memory { return alone(ws, f, index.EntryOf(f)) }

func alone(ws *store.Workspace, f memex.File, entry index.Entry) Memory {
	kind, now := source.Of(f.Location), ws.Now()
	v := Memory{
		Schema: memex.Schema, Memory: f.Clone(),
		Scope: f.Location.Scope(), Location: kind.Name, Path: f.Path, Revision: entry.Revision,
		Elsewhere: kind.Elsewhere, Salience: Salience(ws, entry), expired: f.Expired(now), file: f,
	}
	v.ReviewState = State(ws, entry)
	v.Stale, v.Doubt = Assess(ws, f).Verdict()
	v.CreatedAt = rules.FirstTime(f.CreatedAt, memex.Timestamp(entry.CreatedAt))
	v.UpdatedAt = rules.FirstTime(f.UpdatedAt, v.CreatedAt)
	v.Tags, v.Aliases, v.Anchors = List(v.Tags), List(v.Aliases), List(v.Anchors)
	v.Links, v.ReviewHistory = List(v.Links), List(v.ReviewHistory)
	if v.Fact != nil { // a corrected value must not show beside the live one; `fact inspect` has both
		v.Fact.History, v.Fact.Receipts = nil, nil
	}
	v.Extra = extras(f.Memory)
	v.Followed = store.SourceName(f)
	if kind.Elsewhere {
		v.WaitingOn = ws.Waits()[f.ID].Branch
	}
	return v
}

func describe(ws *store.Workspace, f memex.File, entry index.Entry) Memory {
	v, now := alone(ws, f, entry), ws.Now()
	snapshot, err := ws.Covering(v.Scope)
	if err != nil {
		ws.Report(memex.ProblemOf("", err))
		return v
	}
	referrers := snapshot.Referrers(entry.ID)
	if successor, ok := rules.PendingSuccessor(entry, referrers, now); ok {
		v.ReplacementPending = successor.ID
	}
	v.ContradictedBy = contradictions(snapshot, referrers, entry, now)
	return v
}

// extras has applies_to too, which the first release did not know and gave there.
func extras(m memex.Memory) map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	for _, extra := range m.Extras {
		all[extra.Key] = extra.JSON()
	}
	switch { // texts always marshal
	case m.AppliesToLine != "":
		all["applies_to"], _ = json.Marshal(m.AppliesToLine)
	case len(m.AppliesTo) > 0:
		all["applies_to"], _ = json.Marshal(m.AppliesTo)
	}
	return all
}

// All reads and describes entries. One whose file has just gone or broken is
// left out, so the result may be shorter.
func All(ws *store.Workspace, entries []index.Entry) []Memory {
	files := Read(ws, entries)
	Recall(ws, files)
	views := make([]Memory, len(files))
	for i, f := range files {
		views[i] = Of(ws, f)
	}
	return views
}

// Read returns the files of entries, but for those that have just gone or broken.
func Read(ws *store.Workspace, entries []index.Entry) []memex.File {
	files := make([]memex.File, 0, len(entries))
	for _, e := range entries {
		switch f, err := ws.Read(e); {
		case err == nil:
			files = append(files, f)
		case !memex.HasCode(err, memex.CodeNotFound):
			ws.Report(memex.ProblemOf(ws.Source(e.Location).PathOf(e.ID), err))
		}
	}
	return files
}

// OfHit describes what a search found, unless its file has gone or broken since.
func OfHit(ws *store.Workspace, hit index.Hit) (Memory, bool) {
	if hit.File != nil {
		return describe(ws, *hit.File, hit.Entry), true
	}
	if views := All(ws, []index.Entry{hit.Entry}); len(views) > 0 {
		return views[0], true
	}
	return Memory{}, false
}

// File is what v describes.
func (v Memory) File() memex.File { return v.file }

// Ref names the memory as it is now, so that a write is refused if it has changed since.
func (v Memory) Ref() string { return store.Pinned(v.ID, v.Revision) }

// Where names the files that the memory applies to, or is empty if it holds anywhere.
func (v Memory) Where() string {
	if len(v.AppliesTo) == 0 {
		return ""
	}
	return "for " + strings.Join(v.AppliesTo, ", ")
}

// Marks are the warnings to show beside a memory, in a few words each.
func (v Memory) Marks() []string {
	var marks []string
	add := func(applies bool, mark string) {
		if applies {
			marks = append(marks, mark)
		}
	}
	add(v.Status != memex.Active && v.SupersededBy == "", string(v.Status))
	add(v.SupersededBy != "", string(v.Status)+", replaced by "+string(v.SupersededBy))
	add(v.Fact != nil && v.Fact.State == memex.SlotConflict, "conflicting values")
	add(v.expired, "expired")
	add(v.Elsewhere, "waiting on "+cmp.Or(v.WaitingOn, "another branch"))
	add(v.Followed != "", "followed from "+v.Followed)
	add(v.ReplacementPending != "", "replacement pending: "+string(v.ReplacementPending))
	for _, id := range v.ContradictedBy {
		add(true, "contradicted by "+string(id))
	}
	add(v.Doubt == doubt.High, "stale: "+v.Stale)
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
