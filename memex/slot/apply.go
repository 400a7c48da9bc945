package slot

import (
	"cmp"
	"slices"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// Status says what a proposal or a forget did to a slot.
type Status string

// The statuses.
const (
	Created   Status = "created"
	Duplicate Status = "duplicate"
	Conflict  Status = "conflict"
	Corrected Status = "corrected"
	Stale     Status = "stale"
	Forgotten Status = "forgotten"
)

// Outcome is a slot after a request.
type Outcome struct {
	Memory memex.Memory
	Status Status
	// Replayed means that the request was answered before, with Status, and
	// that there is nothing to write.
	Replayed bool
}

// Apply decides what p does to its slot in scope. current is that slot, or nil
// if there is none; it is not changed.
func Apply(current *memex.Memory, scope memex.Scope, p Proposal, now time.Time) (Outcome, error) {
	p = p.trimmed()
	m := memex.Memory{ID: p.ID(scope), CreatedAt: memex.Timestamp(now)}
	if current != nil {
		m = *current
	}
	s := unpack(m)
	receipt := memex.FactReceipt{OccurredAtMS: p.Source.OccurredAtMS, Source: digest(p.Source.ID), Payload: p.payload()}
	if first, ok := s.receiptOf(receipt.Payload); ok {
		return Outcome{Memory: m, Status: Status(first.Status), Replayed: true}, nil
	}
	if slices.ContainsFunc(s.receipts, func(r memex.FactReceipt) bool { return r.Source == receipt.Source }) {
		return Outcome{}, memex.Errorf(memex.CodeSourceReuse, "source.id %.60q was already used for another proposal to this slot", p.Source.ID).
			WithHint("a retry must repeat the proposal exactly; a new statement needs a new source.id")
	}
	if err := p.validate(now); err != nil {
		return Outcome{}, err
	}
	if p.Operation == Correct {
		if err := cmp.Or(checkRevision(current, p.ExpectedRevision), s.checkOrder(p)); err != nil {
			return Outcome{}, err
		}
	}
	status := s.decide(p, now)
	receipt.Status = string(status)
	s.record(receipt)
	return Outcome{Memory: s.pack(m, now), Status: status}, nil
}

// decide applies a valid proposal. The first case that matches wins.
func (s *state) decide(p Proposal, now time.Time) Status {
	switch held := s.find(p.Value); {
	case p.Operation == Correct:
		s.replace(p)
		return Corrected
	case p.Source.OccurredAtMS < s.lastObserved():
		return Stale
	case len(s.standing) == 0 || expired(s.standing[0], now.UnixMilli()):
		s.replace(p)
		return Created
	case held < 0:
		s.standing = append(s.standing, p.claim())
		return Conflict
	default:
		again := &s.standing[held]
		again.Source, again.ValidUntilMS = p.Source, cmp.Or(p.ValidUntilMS, again.ValidUntilMS)
		if held > 0 {
			return Conflict
		}
		return Duplicate
	}
}

func (s *state) replace(p Proposal) {
	s.Key, s.history, s.standing = p.Key, append(s.history, s.standing...), []memex.Claim{p.claim()}
}

func (s state) receiptOf(payload string) (memex.FactReceipt, bool) {
	i := slices.IndexFunc(s.receipts, func(r memex.FactReceipt) bool { return r.Payload == payload })
	if i < 0 {
		return memex.FactReceipt{}, false
	}
	return s.receipts[i], true
}

// record keeps receipts in the order of their statements. Those that give way
// are then the ones whose retry would be too old to change anything.
func (s *state) record(r memex.FactReceipt) {
	s.receipts = append(s.receipts, r)
	slices.SortStableFunc(s.receipts, func(a, b memex.FactReceipt) int { return cmp.Compare(a.OccurredAtMS, b.OccurredAtMS) })
}

func (s state) checkOrder(p Proposal) error {
	if last := s.lastObserved(); p.Source.OccurredAtMS < last {
		return invalid("source.occurred_at_ms is before the slot's last observation, at %d", last).
			WithHint("an older statement cannot correct a newer one; ask the user which holds")
	}
	return nil
}

func checkRevision(current *memex.Memory, expected memex.Revision) error {
	if current == nil {
		return memex.Errorf(memex.CodeRevisionConflict, "the slot does not exist, so it has no revision").
			WithHint("check the entity, attribute and scope; the operation assert creates a slot")
	}
	revision := current.Revision()
	if expected == revision {
		return nil
	}
	err := memex.Errorf(memex.CodeRevisionConflict, "the slot is at revision %s, not %.40s", revision, expected)
	if expected == "" {
		err = memex.Errorf(memex.CodeRevisionConflict, "expected_revision (--revision) is missing; the slot is at revision %s", revision)
	}
	err.Revision = revision
	return err.WithHint("inspect the slot, and if the change is still right, repeat it with that revision")
}

// Forget erases a slot's names, values, quotes and history. Its receipts stay,
// so that a retried proposal cannot bring the value back. expected must be the
// current revision, or the one that this slot was just forgotten at.
func Forget(current memex.Memory, expected memex.Revision, now time.Time) (Outcome, error) {
	s := unpack(current)
	gone := current.Fact != nil && current.Fact.State == memex.SlotForgotten
	if retry := gone && expected != "" && expected == current.Fact.ForgottenRevision; !retry {
		if err := checkRevision(&current, expected); err != nil {
			return Outcome{}, err
		}
	}
	if gone {
		return Outcome{Memory: current, Status: Forgotten, Replayed: true}, nil
	}
	s.forgottenAt, s.standing = max(now.UnixMilli(), s.lastObserved()), nil
	next := s.pack(current, now)
	next.Fact.ForgottenRevision = expected
	return Outcome{Memory: next, Status: Forgotten}, nil
}
