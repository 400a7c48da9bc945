package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// verdict is the part of the review record that only makes sense together.
type verdict struct {
	state    memex.ReviewState
	by, hash string
}

func verdictOf(m *memex.Memory) verdict { return verdict{m.ReviewState, m.ApprovedBy, m.ApprovedHash} }

func (v verdict) writeTo(m *memex.Memory) {
	m.ReviewState, m.ApprovedBy, m.ApprovedHash = v.state, v.by, v.hash
}

// mergeRecord merges review_state and the keys that go with it. It needs the merged content.
func (m *merger) mergeRecord() {
	m.out.ReviewHistory = mergeHistory(m.ours.ReviewHistory, m.theirs.ReviewHistory)
	m.mergeProposer()

	lead, follower := m.leader()
	switch {
	case lead != nil:
		m.standing(lead).writeTo(&m.out)
		if len(follower.ReviewHistory) > len(m.base.ReviewHistory) && m.recorded(follower.ReviewNote) {
			m.base.ReviewNote = follower.ReviewNote // lead had that note too, and went on from it
		}
	case (m.ours.ReviewState == memex.Rejected) != (m.theirs.ReviewState == memex.Rejected):
		m.dispute(m.stateValue())
		return
	default:
		lead = m.mergeAdvances()
	}
	m.mergeNote(lead)
}

// leader returns the side whose verdict stands because the other side has
// nothing to add to it, if there is one.
func (m *merger) leader() (lead, follower *memex.Memory) {
	switch ours, theirs := m.follows(&m.theirs, &m.ours), m.follows(&m.ours, &m.theirs); {
	case ours && !theirs:
		return &m.ours, &m.theirs
	case theirs && !ours:
		return &m.theirs, &m.ours
	}
	return nil, nil
}

// follows reports whether side took no step that other lacks. It may have
// taken some of the same ones: a squash merge hides that from the base.
func (m *merger) follows(side, other *memex.Memory) bool {
	steps := side.ReviewHistory
	if verdictOf(side) == verdictOf(&m.base) && slices.Equal(steps, m.base.ReviewHistory) {
		return true
	}
	return len(steps) >= max(1, len(m.base.ReviewHistory)) && steps[len(steps)-1].To == side.ReviewState &&
		len(steps) < len(other.ReviewHistory) && slices.Equal(steps, other.ReviewHistory[:len(steps)])
}

// standing is side's verdict on the merged memory: an approval of another text, scope or guard has lapsed.
func (m *merger) standing(side *memex.Memory) verdict {
	v := verdictOf(side)
	switch {
	case !v.state.Reviewed():
		return v
	case m.disputed("content") || m.disputed("guard"):
		// That is yet to be chosen, perhaps in an editor; the hash will tell.
		v.hash = cmp.Or(v.hash, side.ApprovalHash())
		return v
	case side.State().Reviewed() && side.ApprovalHash() == m.out.ApprovalHash():
		return v
	case !side.State().Reviewed() && m.out.CoveredBy(v.hash):
		return v
	}
	return verdict{state: memex.Proposed}
}

// mergeAdvances takes the further state and the earlier approver, and returns that approver's side.
func (m *merger) mergeAdvances() *memex.Memory {
	rung := func(side *memex.Memory) int { return slices.Index(memex.ReviewStates(), m.standing(side).state) }
	unsigned := func(side *memex.Memory) int { return 1 - min(1, len(m.standing(side).by)) }
	sides := []*memex.Memory{&m.ours, &m.theirs}
	further := slices.MaxFunc(sides, func(a, b *memex.Memory) int { return rung(a) - rung(b) })
	first := slices.MinFunc(sides, func(a, b *memex.Memory) int {
		if m.standing(a).state.Reviewed() != m.standing(b).state.Reviewed() {
			return rung(b) - rung(a)
		}
		return cmp.Or(
			unsigned(a)-unsigned(b),
			compareTimes(decidedAt(a), decidedAt(b)),
			cmp.Compare(m.standing(a).by, m.standing(b).by),
			cmp.Compare(m.standing(b).hash, m.standing(a).hash),
			cmp.Compare(a.ReviewNote, b.ReviewNote),
		)
	})
	v := m.standing(first)
	v.state = m.standing(further).state
	v.writeTo(&m.out)
	return first
}

// decidedAt is when m was last approved or rejected; publishing an approved memory decides nothing new.
func decidedAt(m *memex.Memory) time.Time {
	for _, step := range slices.Backward(m.ReviewHistory) {
		if step.From != memex.Approved || step.To != memex.Published {
			return step.At
		}
	}
	return time.Time{}
}

func (m *merger) stateValue() value {
	return value{
		name: "review_state",
		text: func(side *memex.Memory) string {
			text := string(side.ReviewState)
			if side.ApprovedBy != "" {
				text += " by " + side.ApprovedBy
			}
			return strings.TrimSuffix(text+": "+side.ReviewNote, ": ")
		},
		copy: func(to, from *memex.Memory) {
			m.standing(from).writeTo(to)
			to.ReviewNote = from.ReviewNote
		},
	}
}

// mergeNote lets lead's note stand against another one that the history keeps anyway.
func (m *merger) mergeNote(lead *memex.Memory) {
	note := textAt("review_note", func(m *memex.Memory) *string { return &m.ReviewNote })
	if _, agreed := m.compare(note).winner(); !agreed && m.recorded(m.ours.ReviewNote) && m.recorded(m.theirs.ReviewNote) {
		m.out.ReviewNote = lead.ReviewNote
		return
	}
	m.mergeValue(note)
}

func (m *merger) recorded(note string) bool {
	return note == "" || slices.ContainsFunc(m.out.ReviewHistory, func(s memex.ReviewStep) bool { return s.Note == note })
}

// mergeProposer credits whoever was first, if the history says so.
func (m *merger) mergeProposer() {
	proposer := textAt("proposed_by", func(m *memex.Memory) *string { return &m.ProposedBy })
	if _, agreed := m.compare(proposer).winner(); !agreed {
		for _, step := range m.out.ReviewHistory {
			if step.From == memex.Draft && (step.By == m.ours.ProposedBy || step.By == m.theirs.ProposedBy) {
				m.out.ProposedBy = step.By
				return
			}
		}
	}
	m.mergeValue(proposer)
}

// mergeHistory is the union in time order. Times are whole seconds, so steps
// within one second go by their place in their own history.
func mergeHistory(ours, theirs []memex.ReviewStep) []memex.ReviewStep {
	type occurrence struct {
		memex.ReviewStep
		nth int
	}
	place := map[occurrence]int{}
	for _, history := range [][]memex.ReviewStep{ours, theirs} {
		seen := map[memex.ReviewStep]int{}
		for i, step := range history {
			seen[step]++
			o := occurrence{step, seen[step]}
			place[o] = max(place[o], i)
		}
	}
	var merged []memex.ReviewStep
	for _, o := range slices.SortedFunc(maps.Keys(place), func(a, b occurrence) int {
		if order := cmp.Or(a.At.Compare(b.At), place[a]-place[b]); order != 0 {
			return order
		}
		return cmp.Compare(jsonText(a.ReviewStep), jsonText(b.ReviewStep))
	}) {
		merged = append(merged, o.ReviewStep)
	}
	return merged
}
