package index

import (
	"path/filepath"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// Entry is what the index knows of a memory without opening its file: enough
// to filter, count and order memories. Its slices are shared; do not change them.
type Entry struct {
	ID       memex.ID
	Location memex.Location
	// Name is the file's name in its directory.
	Name   string
	Type   memex.Type
	Status memex.Status
	// State is the review state as the file reads, memex.Memory.State.
	State      memex.ReviewState
	Source     memex.Source
	Origin     memex.Origin
	Importance int
	// CreatedAt is the file's modification time if the file gives none.
	CreatedAt    time.Time
	UpdatedAt    time.Time
	ExpiresAt    time.Time
	Session      string
	Tags         []string
	Links        []memex.Link
	Supersedes   memex.ID
	SupersededBy memex.ID
	// Slot is empty unless the memory is a fact slot.
	Slot        memex.SlotState
	AnchorPaths []string
	AppliesTo   []string
	Guard       memex.Guard
	// ContentHash is memex.ContentHash of the text.
	ContentHash string
	// Revision is memex.Memory.Revision.
	Revision memex.Revision
	// Standing is memex.Memory.Standing.
	Standing bool
}

// EntryOf returns the entry that an index holds for f.
func EntryOf(f memex.File) Entry {
	e := Entry{
		ID: f.ID, Location: f.Location, Name: filepath.Base(f.Path),
		Type: f.Type, Status: f.Status, State: f.State(), Source: f.Source, Origin: f.Origin,
		Importance: f.Importance, CreatedAt: f.CreatedAt, UpdatedAt: f.UpdatedAt, ExpiresAt: f.ExpiresAt,
		Session: f.Session, Tags: f.Tags, Links: f.Links, Supersedes: f.Supersedes, SupersededBy: f.SupersededBy,
		ContentHash: memex.ContentHash(f.Content), Revision: f.Revision(), Standing: f.Standing(),
		AppliesTo: f.AppliesTo, Guard: f.Guard,
	}
	if e.CreatedAt.IsZero() {
		e.CreatedAt = f.ModTime.UTC()
	}
	if f.Fact != nil {
		e.Slot = f.Fact.State
	}
	for _, anchor := range f.Anchors {
		e.AnchorPaths = append(e.AnchorPaths, anchor.Path)
	}
	return e
}

// Live reports whether searches and briefs may return the memory.
func (e Entry) Live(now time.Time) bool { return e.Standing && !e.Expired(now) }

// Expired is memex.Memory.Expired.
func (e Entry) Expired(now time.Time) bool { return memex.Memory{ExpiresAt: e.ExpiresAt}.Expired(now) }

// IsDigest reports whether the memory only records what happened in a session.
func (e Entry) IsDigest() bool { return e.Type == memex.TypeDigest }

// IsSlot reports whether the memory is a fact slot, which only the rules of slots may change.
func (e Entry) IsSlot() bool { return e.Slot != "" }

// IsNote reports whether the memory is an ordinary one: no digest and no fact slot.
func (e Entry) IsNote() bool { return !e.IsDigest() && !e.IsSlot() }

// onlyRejected reports whether the memory would stand but for its review.
func (e Entry) onlyRejected() bool {
	return e.State == memex.Rejected && !e.IsSlot() && memex.Memory{Status: e.Status}.Standing()
}

// ApprovalHash is memex.Memory.ApprovalHash.
func (e Entry) ApprovalHash() string { return memex.ApprovalHash(e.ContentHash, e.AppliesTo, e.Guard) }
