package store

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Replaced returns the ids that e supersedes, by its key and by its links.
func Replaced(e index.Entry) []memex.ID {
	var ids []memex.ID
	if e.Supersedes != "" {
		ids = append(ids, e.Supersedes)
	}
	for _, link := range e.Links {
		if link.Type == memex.LinkSupersedes && link.To != e.Supersedes {
			ids = append(ids, link.To)
		}
	}
	return ids
}

// PendingSuccessor returns the live memory that claims to supersede e, while e
// is not yet retired.
func PendingSuccessor(snapshot *index.Snapshot, e index.Entry, now time.Time) (index.Entry, bool) {
	return successorAmong(snapshot.Referrers(e.ID), e, now)
}

func successorAmong(referrers []index.Entry, e index.Entry, now time.Time) (index.Entry, bool) {
	if e.Status != memex.Active {
		return index.Entry{}, false
	}
	for _, other := range referrers {
		if other.Location.Scope() == e.Location.Scope() && other.Live(now) && slices.Contains(Replaced(other), e.ID) {
			return other, true
		}
	}
	return index.Entry{}, false
}

// CheckReplaceable reports why old cannot be given a successor.
func (tx *Tx) CheckReplaceable(old memex.File) error {
	if err := RefuseSlot(old.Memory); err != nil {
		return err
	}
	switch {
	case old.Status == memex.Superseded && old.SupersededBy != "":
		return memex.Errorf(memex.CodeState, "%s is already superseded by %s", old.ID, old.SupersededBy).
			WithHint("supersede %s instead", old.SupersededBy)
	case old.Status != memex.Active:
		return memex.Errorf(memex.CodeState, "%s is %s, and only an active memory can be superseded", old.ID, old.Status).
			WithHint("save the new text with `open-memex add`")
	}
	snapshot, err := tx.covering(old.Location.Scope())
	if err != nil {
		return err
	}
	if pending, ok := PendingSuccessor(snapshot, index.EntryOf(old), tx.Now()); ok {
		return memex.Errorf(memex.CodeState, "%s already has a replacement pending, %s", old.ID, pending.ID).
			WithHint("supersede or forget %s instead", pending.ID)
	}
	return nil
}

// Retire marks old as superseded by successor, which is already written. A
// private successor cannot hide a team's rule: a repo memory then stays until
// the successor is submitted, and pending is true.
func (tx *Tx) Retire(old, successor memex.File) (pending bool, err error) {
	if old.Location == memex.InRepo && successor.Location != memex.InRepo {
		return true, nil
	}
	old.Status, old.SupersededBy = memex.Superseded, successor.ID
	_, err = tx.Put(old.Location, old.Memory)
	return false, err
}
