// Package slot holds the rules of fact slots: memories with one value for an
// attribute of an entity, which can be disputed, corrected and forgotten.
//
// Every function is pure. The caller reads the slot, holds the lock and writes
// the result. docs/formats.md describes a proposal.
package slot

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/open-memex/open-memex/memex"
)

// Past these the oldest entry gives way. They keep the file under
// memex.MaxFileBytes even if every text is as long as allowed and all escapes.
const (
	maxConflicts = 8
	maxHistory   = 16
	maxReceipts  = 256
)

// Key names a slot within a scope.
type Key struct {
	Entity    string `json:"entity"`
	Attribute string `json:"attribute"`
}

// ID returns the id of the slot's memory. Surrounding space, letter case and
// Unicode composition do not change it.
func (k Key) ID(scope memex.Scope) memex.ID {
	return memex.ID("fact-" + digest(string(scope), foldName(k.Entity), foldName(k.Attribute)))
}

// Validate names the field of k that is blank or too long.
func (k Key) Validate() error {
	return cmp.Or(checkText("entity", k.Entity, MaxNameBytes), checkText("attribute", k.Attribute, MaxNameBytes))
}

func foldName(s string) string {
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(strings.TrimSpace(s))))
}

func digest(parts ...string) string {
	var data []byte
	for _, part := range parts {
		data = fmt.Appendf(data, "%d:%s", len(part), part)
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:10])
}

// LastObserved returns the time, in epoch milliseconds, of the slot's newest
// statement or forget. An older proposal cannot change its value.
func LastObserved(m memex.Memory) int64 { return unpack(m).lastObserved() }

// state is a slot in the form that the rules work on.
type state struct {
	Key
	// standing is empty when forgotten, and has several claims in a conflict.
	standing    []memex.Claim
	history     []memex.Claim
	receipts    []memex.FactReceipt
	forgottenAt int64
}

func unpack(m memex.Memory) state {
	f := m.Clone().Fact
	if f == nil {
		return state{}
	}
	s := state{Key: Key{f.Entity, f.Attribute}, history: f.History, receipts: f.Receipts, forgottenAt: f.ForgottenAtMS}
	if f.State != memex.SlotForgotten {
		current := memex.Claim{Value: f.Value, Kind: m.Type, Source: f.Source, Digest: f.Digest}
		if !m.ExpiresAt.IsZero() {
			current.ValidUntilMS = m.ExpiresAt.UnixMilli()
		}
		s.standing = append([]memex.Claim{current}, f.Conflicts...)
	}
	return s
}

// pack writes s into m, whose other keys and comments stay while it has a value.
func (s state) pack(m memex.Memory, now time.Time) memex.Memory {
	f := &memex.Fact{State: memex.SlotForgotten, ForgottenAtMS: s.forgottenAt, Receipts: newest(s.receipts, maxReceipts)}
	if len(s.standing) == 0 {
		if m.Fact != nil {
			f.ForgottenRevision = m.Fact.ForgottenRevision
		}
		// Even the names go, since an attribute can tell as much as its value.
		m = memex.Memory{ID: m.ID, Content: m.Content, Source: m.Source, CreatedAt: m.CreatedAt, UpdatedAt: m.UpdatedAt, Fact: f}
		m.SetContent("(a forgotten fact)", now)
		m.Normalize()
		return m
	}
	current, conflicts := s.standing[0], newest(s.standing[1:], maxConflicts)
	f.Entity, f.Attribute, f.State = s.Entity, s.Attribute, memex.SlotActive
	f.Value, f.Source, f.Digest = current.Value, current.Source, current.Digest
	f.Conflicts, f.History = conflicts, newest(s.history, maxHistory)
	content := s.Entity + " " + s.Attribute + ": " + current.Value
	for _, rival := range conflicts {
		f.State = memex.SlotConflict
		content += " — or — " + rival.Value
	}
	m = m.Clone()
	m.Fact, m.Type, m.ExpiresAt = f, current.Kind, time.Time{}
	if current.ValidUntilMS != 0 {
		m.ExpiresAt = time.UnixMilli(current.ValidUntilMS)
	}
	m.SetContent(content, now)
	m.Normalize()
	return m
}

func newest[T any](list []T, most int) []T {
	return append([]T(nil), list[max(0, len(list)-most):]...)
}

func (s state) lastObserved() int64 {
	last := s.forgottenAt
	for _, c := range s.standing {
		last = max(last, c.Source.OccurredAtMS)
	}
	return last
}

// find returns the index of the standing claim with that value, or -1.
func (s state) find(value string) int {
	fold := func(v string) string { return memex.Fold(norm.NFC.String(v)) }
	want := fold(value)
	return slices.IndexFunc(s.standing, func(c memex.Claim) bool { return fold(c.Value) == want })
}

func expired(c memex.Claim, atMS int64) bool { return c.ValidUntilMS != 0 && atMS > c.ValidUntilMS }
