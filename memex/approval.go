package memex

import (
	"encoding/json"
)

// ApprovalHash identifies what an approval covers: the text with that
// ContentHash, its scope and its guard. For a bare text it is that hash itself.
func ApprovalHash(contentHash string, appliesTo []string, guard Guard) string {
	if len(appliesTo) == 0 && guard.IsZero() {
		return contentHash
	}
	return fullHash(contentHash, appliesTo, guard)
}

func fullHash(contentHash string, appliesTo []string, guard Guard) string {
	data, _ := json.Marshal([]any{contentHash, labels(appliesTo), guard}) // strings always encode
	return shortHash(data)
}

// ApprovalHash is the approved_hash that an approval of m writes.
func (m Memory) ApprovalHash() string {
	return ApprovalHash(ContentHash(m.Content), m.AppliesTo, m.Guard)
}

// CoveredBy reports whether an approval with that hash holds for m. Approvals
// once covered only the text, and those stay valid where there is no guard.
func (m Memory) CoveredBy(hash string) bool {
	text := ContentHash(m.Content)
	return hash == text && m.Guard.IsZero() || hash == fullHash(text, m.AppliesTo, m.Guard)
}

// State is the review state as it reads now. A memory whose text, scope or
// guard changed since its approval is proposed again.
func (m Memory) State() ReviewState {
	if m.ReviewState.Reviewed() && m.ApprovedHash != "" && !m.CoveredBy(m.ApprovedHash) {
		return Proposed
	}
	return m.ReviewState
}

// KeepApprovalWith leaves m's approval with the scope and guard of before, an
// earlier version, so that it lapses if m has others.
func (m *Memory) KeepApprovalWith(before Memory) {
	unchanged := fullHash("", m.AppliesTo, m.Guard) == fullHash("", before.AppliesTo, before.Guard)
	if !unchanged && m.ReviewState.Reviewed() && before.State().Reviewed() {
		m.ApprovedHash = fullHash(ContentHash(before.Content), before.AppliesTo, before.Guard)
	}
}
