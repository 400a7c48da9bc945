package memex

import (
	"fmt"
	"slices"
)

// SlotState says whether a fact slot has one agreed value.
type SlotState string

// The slot states.
const (
	SlotActive    SlotState = "active"
	SlotConflict  SlotState = "conflict"
	SlotForgotten SlotState = "forgotten"
)

// Fact is present on a memory that is a fact slot. The memory's type and expiry
// are those of Value. Package slot holds the rules by which a Fact changes.
type Fact struct {
	Entity    string    `json:"entity,omitempty"`
	Attribute string    `json:"attribute,omitempty"`
	Value     string    `json:"value,omitempty"`
	State     SlotState `json:"state"`
	// Source and Digest are those of the Claim that gave Value.
	Source Quote  `json:"source,omitzero"`
	Digest string `json:"digest,omitempty"`
	// Conflicts dispute Value, and History holds earlier values; both oldest first.
	Conflicts []Claim `json:"conflicts,omitempty"`
	History   []Claim `json:"history,omitempty"`
	// ForgottenAtMS outlives a new value, so that a forget reaches every machine.
	ForgottenAtMS int64 `json:"forgotten_at_ms,omitempty"`
	// ForgottenRevision is the revision that was forgotten, by which a retry is known.
	ForgottenRevision Revision      `json:"forgotten_revision,omitempty"`
	Receipts          []FactReceipt `json:"receipts,omitempty"`
}

// Claim is one value that was stated for a slot.
type Claim struct {
	Value string `json:"value"`
	Kind  Type   `json:"kind"`
	// Source is the latest statement of Value.
	Source       Quote `json:"source,omitzero"`
	ValidUntilMS int64 `json:"valid_until_ms,omitempty"`
	// Digest identifies the proposal that first stated Value.
	Digest string `json:"digest,omitempty"`
}

// Quote is what the user said, and when.
type Quote struct {
	ID           string `json:"id"`
	Text         string `json:"text"`
	OccurredAtMS int64  `json:"occurred_at_ms"`
}

// FactReceipt records that a slot has answered a proposal. It holds none of the
// proposal's words, so it can outlive a forget.
type FactReceipt struct {
	OccurredAtMS int64
	// Source and Payload are digests: of the source's id, and of the whole proposal.
	Source, Payload string
	Status          string
}

// MarshalText writes r as one line, since a slot keeps hundreds.
func (r FactReceipt) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%d %s %s %s", r.OccurredAtMS, r.Source, r.Payload, r.Status), nil
}

// UnmarshalText reads what MarshalText wrote.
func (r *FactReceipt) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanln(string(text), &r.OccurredAtMS, &r.Source, &r.Payload, &r.Status); err != nil {
		return fmt.Errorf("%q is not a receipt", clip(string(text)))
	}
	return nil
}

func (f *Fact) clone() *Fact {
	if f == nil {
		return nil
	}
	c := *f
	c.Conflicts, c.History, c.Receipts = slices.Clone(f.Conflicts), slices.Clone(f.History), slices.Clone(f.Receipts)
	return &c
}

// texts returns every field that holds a person's words.
func (f *Fact) texts() []*string {
	if f == nil {
		return nil
	}
	texts := []*string{&f.Entity, &f.Attribute, &f.Value, &f.Source.ID, &f.Source.Text}
	for _, claims := range [][]Claim{f.Conflicts, f.History} {
		for i := range claims {
			texts = append(texts, &claims[i].Value, &claims[i].Source.ID, &claims[i].Source.Text)
		}
	}
	return texts
}

func (f *Fact) validate() error {
	if f == nil {
		return nil
	}
	const hint = "change fact slots with `open-memex fact`; an ordinary memory has no fact key"
	switch {
	case f.State != SlotActive && f.State != SlotConflict && f.State != SlotForgotten:
		return Errorf(CodeInvalid, "the fact's state %q is not active, conflict or forgotten", clip(string(f.State))).WithHint(hint)
	case f.State != SlotForgotten && (f.Entity == "" || f.Attribute == "" || f.Value == ""):
		return Errorf(CodeInvalid, "the fact lacks its entity, attribute or value").WithHint(hint)
	}
	return nil
}
