package store

import (
	"cmp"
	"errors"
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
	if !isPersonal(f) {
		for _, there := range tx.holdersOf(f) {
			tx.RemoveFile(there.Source(source.Waiting).PathOf(f.ID))
			tx.RemoveFile(there.Source(memex.InOutbox).PathOf(f.ID))
		}
	}
	if f.Source == memex.SourceImport {
		imports := tx.Notes(f.Location.Scope()).Imports()
		tx.importedFrom[f.ID] = imports.Page(f.ID)
		imports.Forget(f.Memory)
	}
	tx.EraseOldWords(f)
	return nil
}

// holdersOf returns the spaces that may have seen f: all share the work tree.
func (w *Workspace) holdersOf(f memex.File) []*Workspace {
	if source.Of(f.Location).Tracked {
		return w.spaces()
	}
	return []*Workspace{w.inSpace(w.Paths.Data)}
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
		tx.noteWithdrawal()
		tx.RemoveFile(sync.Base.PathOf(old.ID))
		tx.RemoveFile(sync.Theirs.PathOf(old.ID))
	}
}

// eraseTraces removes the words of what was erased from session logs, briefs and digests.
func (tx *Tx) eraseTraces() error {
	if len(tx.erased) == 0 {
		return nil
	}
	for _, space := range tx.spaces() {
		seen := tx.erasedFrom(space)
		if space.Paths.Data == tx.Paths.Data {
			space.notes = tx.notes // with the changes of this Update
		}
		keys := []gitsync.ProjectKey{tx.Project.Key}
		if slices.ContainsFunc(seen, isPersonal) { // it may have come up in any project
			keys = space.Paths.Projects(SessionArea, MemoryArea, StateArea, cacheArea)
			space.Notes(memex.Personal).EraseReasons(journal.EchoesOf(memoriesOf(seen)).In)
		}
		for _, key := range keys {
			if err := (&Tx{space, tx.work}).eraseTracesIn(key, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

func isPersonal(f memex.File) bool { return source.Of(f.Location).Personal }

// erasedFrom returns those of the erased memories that a space could see.
func (tx *Tx) erasedFrom(space *Workspace) []memex.File {
	return slices.DeleteFunc(slices.Clone(tx.erased), func(f memex.File) bool {
		return space.Paths.Data != tx.Paths.Data && !source.Of(f.Location).Tracked
	})
}

func memoriesOf(files []memex.File) (memories []memex.Memory) {
	for _, f := range files {
		memories = append(memories, f.Memory)
	}
	return memories
}

func (tx *Tx) eraseTracesIn(key gitsync.ProjectKey, erased []memex.File) error {
	erased = slices.DeleteFunc(slices.Clone(erased), func(f memex.File) bool { return !isPersonal(f) && key != tx.Project.Key })
	if len(erased) == 0 {
		return nil
	}
	there, err := tx.InProject(key)
	if err != nil {
		return err
	}
	tx.outdated = append(tx.outdated, there.tables()...)
	echoes, notes := journal.EchoesOf(memoriesOf(erased)), there.Notes(memex.Project)
	notes.EraseReasons(echoes.In)
	return cmp.Or(notes.Save(&tx.batch), there.eraseEchoes(echoes))
}

func (tx *Tx) eraseEchoes(echoes journal.Echoes) error {
	sessions := tx.Paths.Sessions()
	if err := cmp.Or(durable.Sweep(sessions), echoes.EraseIn(tx, sessions, tx.byAgent)); err != nil {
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
		for _, j := range journal.Idle(there.Paths.Sessions(), idleSince) {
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
	for _, dir := range tx.outdated {
		if !slices.Contains(own, dir) {
			err = errors.Join(err, osfile.RemoveAll(dir))
		}
	}
	for _, space := range tx.spaces() {
		err = errors.Join(err, space.purgeAfter(tx.erasedFrom(space)))
		space.Close()
	}
	return err
}

// purgeAfter rids a space's indexes and vectors of erased memories.
func (w *Workspace) purgeAfter(erased []memex.File) (err error) {
	if slices.ContainsFunc(erased, func(f memex.File) bool { return !isPersonal(f) }) {
		// Another work tree may still have the file, so its index goes whole.
		err = errors.Join(w.purgeProject(func(treeIndex) bool { return false }), w.eraseVectors(memex.Project))
	}
	if slices.ContainsFunc(erased, isPersonal) {
		// Any project may have had a copy that was proposed there, and is gone since.
		purge := func(there *Workspace) error { return there.purgeProject(treeIndex.inUse) }
		err = errors.Join(err, w.eachProject(purge), w.eraseVectors(memex.Personal))
	}
	return err
}
