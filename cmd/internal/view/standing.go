package view

import (
	"math"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// State returns an entry's review state as it reads now. Where only the default
// branch is trusted, what the file claims counts for nothing.
func State(ws *store.Workspace, e index.Entry) memex.ReviewState {
	switch kind := source.Of(e.Location); {
	case kind.Foreign && e.State == memex.Draft:
		return memex.Proposed
	case kind.Foreign, ws.Settings.Trust != settings.TrustDefaultBranch:
		return e.State
	case !kind.Personal && ws.Trusted().Has(e.ID, e.ApprovalHash()):
		return memex.Published
	case !e.State.Reviewed():
		return e.State
	case kind.Shared || kind.Elsewhere:
		return memex.Proposed
	}
	return memex.Draft
}

// Salience is importance × 0.5^(days since last confirmed / decay_days).
// The highest importance does not decay.
func Salience(ws *store.Workspace, e index.Entry) float64 {
	if e.Importance == memex.MaxImportance {
		return memex.MaxImportance
	}
	// In whole hours, so that two calls in a row agree on a near tie.
	days := max(0, ws.Now().Truncate(time.Hour).Sub(LastConfirmed(ws, e)).Hours()/24)
	return float64(e.Importance) * math.Exp2(-days/float64(ws.Settings.DecayDays))
}

// LastConfirmed is when a memory was last saved, reworded or confirmed.
func LastConfirmed(ws *store.Workspace, e index.Entry) time.Time {
	confirmed := ws.Notes(e.Location.Scope()).Confirmed(e.ID)
	return slices.MaxFunc([]time.Time{e.CreatedAt, e.UpdatedAt, confirmed}, time.Time.Compare)
}

// Query returns a search that ranks by state and salience as they read here.
func Query(ws *store.Workspace, text string) index.Query {
	return index.Query{
		Text: text, Synonyms: ws.Settings.Synonyms, Now: ws.Now(),
		// The project's own memories outrank those that it follows.
		State: func(e index.Entry) memex.ReviewState {
			if source.Of(e.Location).Foreign {
				return memex.Draft
			}
			return State(ws, e)
		},
		Salience: func(e index.Entry) float64 {
			if source.Of(e.Location).Foreign {
				return 0
			}
			return Salience(ws, e)
		},
	}
}

// DraftsWaiting counts the drafts that wait; none if the request may not see them.
func DraftsWaiting(ws *store.Workspace) (count int, err error) {
	if !ws.Access.Scope.Covers(memex.InOutbox) {
		return 0, nil
	}
	snapshot, err := ws.Covering(memex.Project)
	if err != nil {
		return 0, err
	}
	now := ws.Now()
	for e := range snapshot.EntriesAt(memex.InOutbox) {
		if rules.Waiting(e, now) {
			count++
		}
	}
	return count, nil
}

// InConflict reports whether e is a slot that waits for a person to choose its
// value. It does for as long as one of the rival values has not expired.
func InConflict(ws *store.Workspace, e index.Entry) bool {
	if e.Slot != memex.SlotConflict {
		return false
	}
	if !e.Expired(ws.Now()) {
		return true
	}
	holds := func(c memex.Claim) bool { return c.ValidUntilMS == 0 || c.ValidUntilMS > ws.Now().UnixMilli() }
	f, err := ws.Read(e)
	return err == nil && f.Fact != nil && slices.ContainsFunc(f.Fact.Conflicts, holds)
}
