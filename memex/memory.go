// Package memex defines a memory, its YAML file and a directory of such files.
//
// The files are the truth: everything else in open-memex is derived from them.
// docs/formats.md describes the format.
package memex

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
)

// Schema is the newest file format that this package reads, and the one it writes.
const Schema = 1

// Importance runs from MinImportance to MaxImportance.
const (
	MinImportance     = 1
	DefaultImportance = 3
	MaxImportance     = 5
)

// Memory is the content of one memory file. The JSON keys are the file's keys.
type Memory struct {
	ID      ID       `json:"id"`
	Type    Type     `json:"type"`
	Content string   `json:"content"`
	Tags    []string `json:"tags"`
	// Aliases are other wordings to be found by.
	Aliases []string `json:"aliases"`
	// Alias stands for Target, and Target for Alias, in every search.
	Alias  string `json:"alias,omitempty"`
	Target string `json:"target,omitempty"`

	Status     Status `json:"status"`
	Source     Source `json:"source"`
	Origin     Origin `json:"origin"`
	Importance int    `json:"importance"`
	Session    string `json:"session,omitempty"`

	CreatedAt time.Time `json:"created_at,omitzero"`
	// UpdatedAt moves only with Content, so that other edits merge as plain lines.
	UpdatedAt time.Time `json:"updated_at,omitzero"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`

	// AppliesTo are the globs of the files where the memory is to be followed; none means anywhere.
	AppliesTo []string `json:"applies_to,omitempty"`
	// AppliesToLine is AppliesTo as it was typed on one line. The file keeps that form until the globs change.
	AppliesToLine string `json:"-"`
	Guard         Guard  `json:"guard,omitzero"`

	// ImportedFrom is the file that said it first, as a path from the top of the work tree.
	ImportedFrom string `json:"imported_from,omitempty"`

	Anchors      []Anchor `json:"anchors"`
	Links        []Link   `json:"links"`
	Supersedes   ID       `json:"supersedes,omitempty"`
	SupersededBy ID       `json:"superseded_by,omitempty"`
	DerivedFrom  ID       `json:"derived_from,omitempty"`

	// ReviewState is what the file claims; State says how that claim reads.
	ReviewState   ReviewState  `json:"review_state"`
	ProposedBy    string       `json:"proposed_by,omitempty"`
	ApprovedBy    string       `json:"approved_by,omitempty"`
	ApprovedHash  string       `json:"approved_hash,omitempty"`
	ReviewNote    string       `json:"review_note,omitempty"`
	ReviewHistory []ReviewStep `json:"review_history"`

	Fact *Fact `json:"fact,omitempty"`

	// Extras and Comments are what a person or another tool put in the file.
	Extras   []Extra   `json:"-"`
	Comments []Comment `json:"-"`
}

// Anchor names the code that a memory speaks of.
type Anchor struct {
	// Path is relative to the top of the work tree, with forward slashes.
	Path string `json:"path"`
	// Lines is "40-58" or "40"; empty means the whole file.
	Lines  string `json:"lines,omitempty"`
	Hash   string `json:"hash,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// String is the anchor as it is typed: PATH or PATH:A-B.
func (a Anchor) String() string { return strings.TrimSuffix(a.Path+":"+a.Lines, ":") }

// Link points from the memory that holds it to another one.
type Link struct {
	Type LinkType `json:"type"`
	To   ID       `json:"to"`
}

// ReviewStep is one move on the review ladder.
type ReviewStep struct {
	At   time.Time   `json:"at,omitzero"`
	By   string      `json:"by,omitempty"`
	From ReviewState `json:"from,omitempty"`
	To   ReviewState `json:"to,omitempty"`
	Note string      `json:"note,omitempty"`
}

// New returns a draft with a fresh id and every default filled in.
func New(content string, now time.Time) Memory {
	now = Timestamp(now)
	m := Memory{ID: NewID(), Content: content, CreatedAt: now, UpdatedAt: now}
	m.Normalize()
	return m
}

// Timestamp returns t as we write it in files: UTC, in whole seconds.
func Timestamp(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// SetContent changes the text and, only if it differs, UpdatedAt. An approval
// stays with the old text.
func (m *Memory) SetContent(content string, now time.Time) {
	content = strings.TrimSpace(content)
	if content == m.Content {
		return
	}
	if m.ReviewState.Reviewed() && m.ApprovedHash == "" {
		m.ApprovedHash = m.ApprovalHash()
	}
	m.Content, m.UpdatedAt = content, Timestamp(now)
}

// Standing reports whether m is live as far as the clock plays no part: active
// or deprecated, not rejected, and not a conflicted or forgotten fact slot.
func (m Memory) Standing() bool {
	return (m.Status == Active || m.Status == Deprecated) &&
		m.ReviewState != Rejected &&
		(m.Fact == nil || m.Fact.State == SlotActive)
}

// Expired reports whether m's expiry has passed.
func (m Memory) Expired(now time.Time) bool {
	return !m.ExpiresAt.IsZero() && now.After(m.ExpiresAt)
}

// Live reports whether searches and briefs may return m.
func (m Memory) Live(now time.Time) bool { return m.Standing() && !m.Expired(now) }

// Clone returns a copy that shares nothing with m.
func (m Memory) Clone() Memory {
	m.Tags, m.Aliases = slices.Clone(m.Tags), slices.Clone(m.Aliases)
	m.Anchors, m.Links = slices.Clone(m.Anchors), slices.Clone(m.Links)
	m.AppliesTo, m.Guard.With = slices.Clone(m.AppliesTo), slices.Clone(m.Guard.With)
	m.ReviewHistory = slices.Clone(m.ReviewHistory)
	m.Extras, m.Comments = slices.Clone(m.Extras), slices.Clone(m.Comments)
	m.Fact = m.Fact.clone()
	return m
}

// ContentHash identifies one exact text.
func ContentHash(content string) string { return shortHash([]byte(content)) }

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}
