package session

import (
	"context"
	"errors"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
)

// end may come many times, and for a session that never began.
func (c conversation) end(ctx context.Context) error {
	if c.journal == "" {
		return nil
	}
	if _, open := c.journal.Log(); !open {
		return nil
	}
	err := update(ctx, c.ws, func(tx *store.Tx) error {
		_, err := closeLog(tx, c.journal)
		return err
	})
	if err != nil {
		return err
	}
	return tidyDaily(ctx, c.ws)
}

// CloseAbandoned ends this project's sessions that have been silent for
// session_ttl, and returns how many there were.
func CloseAbandoned(ctx context.Context, ws *store.Workspace) (closed int, err error) {
	idle := func() []journal.Journal { return journal.In(journalDir(ws), ws.Now().Add(-ws.Settings.SessionTTL)) }
	if ws.Access.ReadOnly || len(idle()) == 0 {
		return 0, nil
	}
	err = update(ctx, ws, func(tx *store.Tx) (err error) {
		for _, j := range idle() {
			if log, open := j.Log(); open && ws.Access.Scope != memex.Both && ws.Access.Scope != log.Scope {
				continue
			}
			wasOpen, closeErr := closeLog(tx, j)
			if wasOpen && closeErr == nil {
				closed++
			}
			err = errors.Join(err, closeErr, j.RemoveBrief())
		}
		return err
	})
	return closed, err
}

// closeLog files the digest before it deletes the log, so a crash loses neither.
func closeLog(tx *store.Tx, j journal.Journal) (wasOpen bool, err error) {
	log, wasOpen := j.Log()
	if wasOpen && log.Scope.Covers(memex.InOutbox) {
		// In the home directory there is no project to file it under.
		if err := fileDigest(tx, j.DigestID(), log); err != nil && !memex.HasCode(err, memex.CodeNoProject) {
			return true, err
		}
	}
	return wasOpen, j.RemoveLog()
}

func fileDigest(tx *store.Tx, id memex.ID, log journal.Log) error {
	m := memex.New("", log.SeenAt)
	m.ID, m.Type, m.Source, m.Origin = id, memex.TypeDigest, memex.SourceCapture, memex.AgentObservation
	m.Session, m.Tags, m.Importance = log.Session, []string{journal.TreeTag(log.Tree)}, memex.DefaultImportance-1
	switch earlier, err := tx.Place(memex.InOutbox).Read(id); {
	case err == nil:
		m = earlier.Memory
	case !memex.HasCode(err, memex.CodeNotFound):
		return err
	}
	if m.Content = log.Digest(journal.ParseDigest(m.Content)).String(); m.Content == "" {
		return nil
	}
	// To the millisecond, which tells the later of two quick sessions.
	m.UpdatedAt = log.SeenAt.Truncate(time.Millisecond)
	m.ExpiresAt = memex.Timestamp(log.SeenAt.Add(trial))
	_, err := tx.Put(memex.InOutbox, m)
	return err
}
