package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Erase deletes f and every copy of its words that we keep.
func (tx *Tx) Erase(f memex.File) error {
	if err := tx.admit(f.Location); err != nil {
		return err
	}
	// The copies go first: while f is there, a failed forget can be run again.
	if f.Location != memex.InPersonal {
		for _, dir := range []memex.Dir{tx.Submitted(), tx.Place(memex.InOutbox)} {
			if dir.PathOf(f.ID) == f.Path {
				continue
			}
			if err := dir.Remove(f.ID); err != nil {
				return err
			}
		}
	}
	if err := tx.eraseRecords(f); err != nil {
		return err
	}
	if err := tx.Remove(f); err != nil {
		return err
	}
	return tx.purgeIndexes()
}

// EraseOldWords is Erase for a file that stays: the caller has just replaced
// old with a version that no longer holds its words.
func (tx *Tx) EraseOldWords(old memex.File) error {
	return errors.Join(tx.eraseRecords(old), tx.purgeIndexes())
}

// eraseRecords removes what the data directory notes about f.
func (tx *Tx) eraseRecords(f memex.File) error {
	return errors.Join(tx.eraseTraces(f), tx.eraseDoubt(f), tx.eraseConfirmation(f), tx.eraseSyncCopies(f))
}

// purgeIndexes rids the indexes, and any half-written files, of text that is
// no longer in a memory.
func (tx *Tx) purgeIndexes() error {
	defer tx.Refresh()
	places, err := tx.Places(memex.Both)
	var own []string
	for _, dir := range places {
		err = errors.Join(err, durable.Sweep(dir.Path), tx.Index(dir).Purge())
		own = append(own, tx.indexDir(dir))
	}
	if !tx.Access.Scope.Covers(memex.InRepo) {
		return err
	}
	// Other work trees' indexes rebuild themselves, and a moved one's would stay for ever.
	parent := tx.ScopeDir(IndexArea, memex.Project)
	others, _ := os.ReadDir(parent) // none yet
	for _, other := range others {
		if dir := filepath.Join(parent, other.Name()); !slices.Contains(own, dir) {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}
	return errors.Join(err, durable.Sweep(tx.Submitted().Path))
}
