package store

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// Erase deletes f and every copy of its words that we keep.
func (tx *Tx) Erase(f memex.File) error {
	if err := tx.Remove(f); err != nil {
		return err
	}
	if !source.Of(f.Location).Personal {
		tx.RemoveFile(tx.Source(source.Waiting).PathOf(f.ID))
		tx.RemoveFile(tx.Source(memex.InOutbox).PathOf(f.ID))
	}
	if f.Source == memex.SourceImport {
		tx.Notes(f.Location.Scope()).Imports().Forget(f.Memory)
	}
	tx.EraseOldWords(f)
	return nil
}

// InHistory reports whether a history in git may keep what is erased at a location.
func (w *Workspace) InHistory(at memex.Location) bool {
	kind := source.Of(at)
	return kind.Tracked || kind.Elsewhere || kind.Personal && w.Paths.Sync().InUse()
}

// EraseOldWords is Erase for a file that stays: the caller replaces old with a
// version that no longer holds its words.
func (tx *Tx) EraseOldWords(old memex.File) {
	tx.erased = append(tx.erased, old)
	tx.Notes(old.Location.Scope()).Forget(old.ID)
	if sync := tx.Paths.Sync(); source.Of(old.Location).Personal {
		tx.RemoveFile(sync.Base.PathOf(old.ID))
		tx.RemoveFile(sync.Theirs.PathOf(old.ID))
	}
}

// eraseTraces removes the words of what was erased from session logs, briefs
// and digests. A personal memory may have come up in any project.
func (tx *Tx) eraseTraces() error {
	if len(tx.erased) == 0 {
		return nil
	}
	keys := []gitsync.ProjectKey{tx.Project.Key}
	if tx.locks.holds(personalLock) {
		keys = tx.Paths.Projects(SessionArea, MemoryArea, cacheArea)
	}
	for _, key := range keys {
		var memories []memex.Memory
		for _, f := range tx.erased {
			if source.Of(f.Location).Personal || key == tx.Project.Key {
				memories = append(memories, f.Memory)
			}
		}
		there, err := tx.InProject(key)
		if err != nil {
			return err
		}
		tx.outdated = append(tx.outdated, there.tables()...)
		if err := there.eraseEchoes(journal.EchoesOf(memories)); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) eraseEchoes(echoes journal.Echoes) error {
	sessions := tx.Paths.Of(SessionArea, memex.Project)
	if err := cmp.Or(durable.Sweep(sessions), echoes.EraseIn(tx, sessions)); err != nil {
		return err
	}
	digests, err := tx.digests()
	for _, f := range digests {
		if content := echoes.Without(f.Content); content != f.Content {
			f.Content = content
			err = cmp.Or(err, tx.rewriteDigest(f))
		}
	}
	return err
}

// digests passes over a file that cannot be read, which every search reports.
func (w *Workspace) digests() (digests []memex.File, err error) {
	outbox := w.Source(memex.InOutbox)
	ids, err := outbox.IDs()
	for _, id := range ids {
		if !journal.IsDigestID(id) {
			continue
		}
		if f, err := outbox.Read(id); err == nil {
			digests = append(digests, f)
		}
	}
	return digests, err
}

// rewriteDigest removes one that has no content left. Access plays no part:
// whoever may forget a memory may take its words out of any project.
func (tx *Tx) rewriteDigest(f memex.File) error {
	outbox := tx.Source(memex.InOutbox)
	tx.outdated = append(tx.outdated, tx.indexDir(outbox))
	if f.Content == "" {
		tx.RemoveFile(f.Path)
		return nil
	}
	return tx.write(outbox, f.Memory)
}

// EraseExpired deletes the digests that have expired, and the journals that were
// last touched before a time, in every project. The Update must cover both scopes.
func (tx *Tx) EraseExpired(idleSince time.Time) error {
	for _, key := range tx.Paths.Projects(SessionArea, MemoryArea) {
		there, err := tx.InProject(key)
		if err != nil {
			return err
		}
		for _, j := range journal.Idle(there.Paths.Of(SessionArea, memex.Project), idleSince) {
			j.RemoveLog(tx)
			j.RemoveBrief(tx)
		}
		digests, err := there.digests()
		for _, f := range digests {
			if f.Expired(tx.Now()) {
				f.Content = ""
				err = cmp.Or(err, there.rewriteDigest(f))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// DropIndexes deletes a scope's indexes with the Update, for memories that have
// moved away: no later forget would find their text there.
func (tx *Tx) DropIndexes(scope memex.Scope) {
	tx.outdated = append(tx.outdated, tx.Paths.Of(IndexArea, scope), tx.Paths.Of(vectorArea, scope))
}

// purgeIndexes rids the indexes, and any half-written files, of text that is no
// longer in a memory. The request's own are mended, and others build themselves anew.
func (tx *Tx) purgeIndexes() error {
	sources, err := tx.Searched(memex.Both)
	if err := cmp.Or(err, tx.store.config.Step()); err != nil {
		return err
	}
	var own []string
	for _, s := range sources {
		if tx.locks.holds(tx.lockName(s.dir.Location.Scope())) {
			err = errors.Join(err, durable.Sweep(s.Path), tx.Index(s).Purge())
			own = append(own, tx.indexDir(s))
		}
	}
	if slices.ContainsFunc(tx.erased, func(f memex.File) bool { return !source.Of(f.Location).Personal }) {
		parent := tx.Paths.Of(IndexArea, memex.Project)
		others, _ := os.ReadDir(parent) // none yet
		for _, other := range others {
			tx.outdated = append(tx.outdated, filepath.Join(parent, other.Name()))
		}
	}
	for _, scope := range []memex.Scope{memex.Personal, memex.Project} {
		if slices.ContainsFunc(tx.erased, func(f memex.File) bool { return f.Location.Scope() == scope }) {
			err = errors.Join(err, tx.eraseVectors(scope))
		}
	}
	for _, dir := range tx.outdated {
		if !slices.Contains(own, dir) {
			err = errors.Join(err, osfile.RemoveAll(dir))
		}
	}
	return err
}
