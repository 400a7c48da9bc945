// Package review holds the rules by which a team reviews memories: the ladder
// from draft to published, the three-way merge, and what the state of a pull
// request means for the memories in it. It does no I/O.
package review

import (
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// Act says who takes a step on the ladder, when and why.
type Act struct {
	By   string
	At   time.Time
	Note string
}

// Propose returns a project draft with the statement of a personal memory.
// What ties the original to the private store stays behind.
func Propose(personal memex.Memory, approve bool, act Act) (memex.Memory, error) {
	if !personal.Live(act.At) {
		return memex.Memory{}, memex.Errorf(memex.CodeState, "%s no longer holds, so it cannot be proposed", personal.ID).
			WithHint("`open-memex get %s` shows why; save what holds now with `open-memex add`", personal.ID)
	}
	m, from := memex.New(personal.Content, act.At), personal.Clone()
	m.Type, m.Tags, m.Aliases, m.Alias, m.Target = from.Type, from.Tags, from.Aliases, from.Alias, from.Target
	m.Status, m.Origin, m.Importance, m.DerivedFrom = from.Status, from.Origin, from.Importance, from.ID
	m.AppliesTo, m.Guard = from.AppliesTo, from.Guard
	// A person chose this one, so it is no longer a capture, which waits unseen and may lapse.
	if from.Source != memex.SourceCapture && from.Source != memex.SourceKeyword {
		m.Source = from.Source
	}
	if from.Source != memex.SourceCapture && from.Type != memex.TypeDigest {
		m.ExpiresAt = from.ExpiresAt
	}
	if m.Type == memex.TypeDigest {
		m.Type = memex.TypeKnowledge
	}
	if approve {
		m = ApproveLocally(m, act)
	}
	return m, nil
}

// ApproveLocally approves a draft before it is submitted.
func ApproveLocally(draft memex.Memory, act Act) memex.Memory {
	return move(draft, memex.Approved, act)
}

// Submit returns a memory as it is committed to the repository. A review record
// that it already has is kept, unless that approves another text.
func Submit(draft memex.Memory, act Act) (memex.Memory, error) {
	switch {
	case draft.Fact != nil:
		return memex.Memory{}, memex.Errorf(memex.CodeState, "%s is a fact slot, which stays private", draft.ID).
			WithHint("`open-memex propose %s` copies its value into a draft that you can submit", draft.ID)
	case draft.Type == memex.TypeDigest:
		return memex.Memory{}, memex.Errorf(memex.CodeState, "%s is a digest, which stays private", draft.ID).
			WithHint("save what the team should know with `open-memex add`")
	}
	m := draft.Clone()
	// A file that was typed into the repository was never a draft, and whoever commits a change to it did not propose it.
	first := m.ProposedBy == "" && wasDraft(m)
	m.Session = ""
	if first {
		m.ProposedBy = act.By
	}
	if first && m.Source == memex.SourceCapture {
		m.ExpiresAt = time.Time{} // it was set to clear away captures that nobody wanted
	}
	switch lapsed := m.State() != m.ReviewState; {
	case lapsed || m.ReviewState == memex.Draft:
		m.ApprovedHash = "" // so that the step starts from what the file says
		m = move(m, memex.Proposed, act)
	case first && m.ReviewState == memex.Approved:
		m = record(m, memex.Approved, Act{By: act.By, At: act.At, Note: "submitted"})
	}
	return m, nil
}

func wasDraft(m memex.Memory) bool {
	return m.ReviewState == memex.Draft || len(m.ReviewHistory) > 0 && m.ReviewHistory[0].From == memex.Draft
}

// Promote moves a repository memory one step up: proposed to approved, or
// approved to published.
func Promote(m memex.Memory, act Act) (memex.Memory, error) {
	switch m.State() {
	case memex.Proposed:
		return move(m, memex.Approved, act), nil
	case memex.Approved:
		return move(m, memex.Published, act), nil
	}
	return memex.Memory{}, refuse(m, "promoted")
}

// Reject turns down a proposed or approved memory. The act needs a note.
func Reject(m memex.Memory, act Act) (memex.Memory, error) {
	if state := m.State(); state != memex.Proposed && state != memex.Approved {
		return memex.Memory{}, refuse(m, "rejected")
	}
	if strings.TrimSpace(act.Note) == "" {
		return memex.Memory{}, memex.Errorf(memex.CodeUsage, "a rejection needs a note that says why").
			WithHint(`open-memex promote %s --reject --note "…"`, m.ID)
	}
	return move(m, memex.Rejected, act), nil
}

// Resubmit puts a rejected memory up for review again.
func Resubmit(m memex.Memory, act Act) (memex.Memory, error) {
	if m.State() != memex.Rejected {
		return memex.Memory{}, refuse(m, "resubmitted")
	}
	return move(m, memex.Proposed, act), nil
}

// move takes one step and records it.
func move(m memex.Memory, to memex.ReviewState, act Act) memex.Memory {
	m, from := m.Clone(), m.State()
	switch {
	case !to.Reviewed():
		m.ApprovedBy, m.ApprovedHash = "", ""
	case from != memex.Approved:
		m.ApprovedBy = act.By
		fallthrough
	default:
		m.ApprovedHash = m.ApprovalHash()
	}
	m.ReviewState = to
	// The reason for a rejection must not stand beside a later state.
	if act.Note != "" || from == memex.Rejected {
		m.ReviewNote = act.Note
	}
	m.ReviewHistory = append(m.ReviewHistory, memex.ReviewStep{At: memex.Timestamp(act.At), By: act.By, From: from, To: to, Note: act.Note})
	return m
}

// record is move for a step whose note is ours, and so belongs only in the history.
func record(m memex.Memory, to memex.ReviewState, act Act) memex.Memory {
	moved := move(m, to, act)
	moved.ReviewNote = m.ReviewNote
	return moved
}

// refuse names m's state and the step that is open to it.
func refuse(m memex.Memory, done string) error {
	err := memex.Errorf(memex.CodeState, "%s is %s, so it cannot be %s", m.ID, m.State(), done)
	switch m.State() {
	case memex.Draft:
		return memex.Errorf(memex.CodeState, "%s is still a draft, so it cannot be %s", m.ID, done).WithHint("open-memex submit %s", m.ID)
	case memex.Rejected:
		return err.WithHint("open-memex promote %s --resubmit", m.ID)
	case memex.Published:
		return err.WithHint("replace it with `open-memex supersede %s TEXT`, or retire it with `open-memex status %s deprecated`", m.ID, m.ID)
	}
	return err.WithHint("`open-memex promote %s` takes the next step", m.ID)
}
