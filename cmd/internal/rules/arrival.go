package rules

import (
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

// FirstTime returns the first of times that is set.
func FirstTime(times ...time.Time) time.Time {
	for _, t := range times {
		if !t.IsZero() {
			return t
		}
	}
	return time.Time{}
}

// DropReview makes m a draft, and reports whether it was anything else. What a
// team rejected must not come back to life that way, so it is archived.
func DropReview(m *memex.Memory) bool {
	was := m.ReviewState
	if was == memex.Rejected && (m.Status == memex.Active || m.Status == memex.Deprecated) {
		m.Status = memex.Archived
	}
	m.ReviewState, m.ReviewHistory = memex.Draft, nil
	m.ProposedBy, m.ApprovedBy, m.ApprovedHash, m.ReviewNote = "", "", "", ""
	return was != memex.Draft
}

// SlotID returns the id that m must have in scope. A slot under any other id
// would be a second value beside the one that the revision check guards.
func SlotID(m memex.Memory, scope memex.Scope) (memex.ID, error) {
	// Every slot's id has the shape of this one.
	prefix, digest, _ := strings.Cut(string(slot.Key{}.ID(scope)), "-")
	rest, ok := strings.CutPrefix(string(m.ID), prefix+"-")
	looksLikeSlot := ok && len(rest) == len(digest) && strings.Trim(rest, "0123456789abcdef") == ""
	switch {
	case m.Fact == nil && looksLikeSlot:
		return "", memex.Errorf(memex.CodeInvalid, "%s is the id of a fact slot, and this is none", m.ID).WithHint("give it another id, or none")
	case m.Fact == nil || m.Fact.State == memex.SlotForgotten: // that has no names left
		return m.ID, nil
	}
	key := slot.Key{Entity: m.Fact.Entity, Attribute: m.Fact.Attribute}
	return key.ID(scope), key.Validate()
}

// KeyName returns the readable part of a project key.
func KeyName(key string) string {
	name := strings.TrimPrefix(key, "project__")
	if i := strings.LastIndex(name, "__"); i >= 0 && name != key {
		return name[:i]
	}
	return name
}
