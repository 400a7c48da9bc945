package store

import (
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// CheckReplaceable reports why old cannot be given a successor.
func (tx *Tx) CheckReplaceable(old memex.File) error {
	snapshot, err := tx.Covering(old.Location.Scope())
	if err != nil {
		return err
	}
	return rules.CheckReplaceable(old, snapshot.Referrers(old.ID), tx.Now())
}

// Retire marks old as superseded by successor, unless that has to wait until
// the successor is submitted.
func (tx *Tx) Retire(old, successor memex.File) (pending bool, err error) {
	if rules.Deferred(old.Location, successor.Location) {
		return true, nil
	}
	changed, err := rules.Retire(&old.Memory, successor.ID)
	if changed {
		_, err = tx.Put(old.Location, old.Memory)
	}
	return false, err
}

// Outlive brings back what gone had superseded, now that it is forgotten or retracted.
func (tx *Tx) Outlive(gone memex.File) error {
	for _, id := range rules.ReplacedBy(gone.Memory) {
		old, err := tx.Find(string(id))
		if err != nil || old.SupersededBy != gone.ID || old.Location.Scope() != gone.Location.Scope() {
			continue // forgotten before, or never retired here
		}
		snapshot, err := tx.Covering(old.Location.Scope())
		if err != nil {
			return err
		}
		rules.Outlive(&old.Memory, gone.Memory, rules.Successors(index.EntryOf(old), snapshot.Referrers(id), tx.Now()))
		if _, err := tx.Put(old.Location, old.Memory); err != nil {
			return err
		}
		if old.Standing() {
			tx.Warn("if it no longer holds: open-memex status "+string(id)+" archived",
				"%s is %s again, since its successor is gone", id, old.Status)
		}
	}
	return nil
}
