// Package digest ends conversations: it turns a log into the memory from which
// the next conversation resumes.
package digest

import (
	"context"
	"errors"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
)

// Lifetime is how long a digest lasts.
const Lifetime = 30 * 24 * time.Hour

// Close files the digest of a conversation, and deletes its log.
func Close(ctx context.Context, ws *store.Workspace, j journal.Journal) error {
	return ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return closeLog(tx, j) })
}

// CloseIdle ends this project's conversations that have been silent for
// session_ttl, and returns how many there were.
func CloseIdle(ctx context.Context, ws *store.Workspace) (closed int, err error) {
	idle := func() []journal.Journal {
		return journal.Idle(ws.Paths.Sessions(), ws.Now().Add(-ws.Settings.SessionTTL))
	}
	if ws.Access.ReadOnly || len(idle()) == 0 {
		return 0, nil
	}
	var failures error // one must not keep the others open
	err = ws.Update(ctx, memex.Project, func(tx *store.Tx) error {
		for _, j := range idle() {
			log, open := j.Log()
			if open && ws.Access.Scope != memex.Both && ws.Access.Scope != log.Scope {
				continue
			}
			err := closeLog(tx, j)
			if open && err == nil {
				closed++
			}
			failures = errors.Join(failures, err)
			j.RemoveBrief(tx)
		}
		return nil
	})
	return closed, errors.Join(failures, err)
}

func closeLog(tx *store.Tx, j journal.Journal) error {
	if log, open := j.Log(); open && log.Scope.Covers(memex.InOutbox) {
		// In the home directory there is no project to file it under.
		if err := file(tx, j, log); err != nil && !memex.HasCode(err, memex.CodeNoProject) {
			return err
		}
	}
	j.RemoveLog(tx)
	journal.DropOldTrails(tx, tx.Paths.Sessions())
	return nil
}

func file(tx *store.Tx, j journal.Journal, log journal.Log) error {
	id := j.DigestID()
	m := memex.New("", log.SeenAt)
	m.ID, m.Type, m.Source, m.Origin = id, memex.TypeDigest, memex.SourceCapture, memex.AgentObservation
	m.Session, m.Tags, m.Importance = log.Session, []string{journal.TreeTag(log.Tree)}, memex.DefaultImportance-1
	switch earlier, err := tx.Source(memex.InOutbox).Read(id); {
	case err == nil:
		m = earlier.Memory
	case !memex.HasCode(err, memex.CodeNotFound):
		return err
	}
	m.Content = withoutPersonal(tx, log, log.Digest(journal.ParseDigest(m.Content), j.Trail())).String()
	if m.Content == "" {
		return nil
	}
	// To the millisecond, which tells the later of two quick conversations.
	m.UpdatedAt = log.SeenAt.Truncate(time.Millisecond)
	m.ExpiresAt = memex.Timestamp(log.SeenAt.Add(Lifetime))
	_, err := tx.Put(memex.InOutbox, m)
	return err
}

// withoutPersonal looks again, since the agent may have saved as personal what was said before.
func withoutPersonal(tx *store.Tx, log journal.Log, d journal.Digest) journal.Digest {
	for _, text := range []*string{&d.Goal, &d.Latest, &d.Outcome} {
		if log.Scope.Covers(memex.InPersonal) && tx.QuotesPersonal(*text, nil) {
			*text = ""
		}
	}
	return d
}
