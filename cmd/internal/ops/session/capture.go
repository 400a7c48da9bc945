package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/capture"
)

// trial is how long a capture lasts that nobody confirms.
const trial = 30 * 24 * time.Hour

type savedCapture struct {
	capture.Capture
	id memex.ID
}

// saver saves an event's captures, and returns those that are now known.
type saver func() []savedCapture

// recordWith is record for a change that may save captures. The log is kept even if they cannot be.
func (c conversation) recordWith(
	ctx context.Context, found []capture.Capture, change func(*journal.Log, saver),
) (saved []savedCapture, err error) {
	scope := memex.Project
	if slices.ContainsFunc(found, func(one capture.Capture) bool { return one.Scope == memex.Personal }) {
		scope = memex.Both
	}
	var saveErr error
	err = c.record(ctx, scope, func(tx *store.Tx, log *journal.Log) {
		change(log, func() []savedCapture {
			saved, saveErr = c.saveAll(tx, log, found)
			return saved
		})
	})
	if err == nil || len(found) == 0 {
		return saved, errors.Join(saveErr, err)
	}
	// If this fails too, it is for the same reason.
	_ = c.record(ctx, memex.Project, func(_ *store.Tx, log *journal.Log) {
		change(log, func() []savedCapture { return nil })
	})
	return nil, err
}

func (c conversation) saveAll(tx *store.Tx, log *journal.Log, found []capture.Capture) (saved []savedCapture, err error) {
	// More requests than this in one prompt are a pasted document.
	const maxAtOnce = 10
	for _, one := range found[:min(maxAtOnce, len(found))] {
		// A snapshot does not see what this Tx has written.
		twin := slices.IndexFunc(saved, func(s savedCapture) bool {
			return s.Scope == one.Scope && memex.Fold(s.Content) == memex.Fold(one.Content)
		})
		if twin >= 0 {
			saved = append(saved, saved[twin])
			continue
		}
		id, saveErr := c.save(tx, log, one)
		err = errors.Join(err, saveErr)
		if saveErr == nil && id != "" {
			log.NoteSaved(id)
			saved = append(saved, savedCapture{one, id})
		}
	}
	return saved, err
}

// save returns no id for a capture that it leaves alone. What the user asked
// for is not held to session_max.
func (c conversation) save(tx *store.Tx, log *journal.Log, one capture.Capture) (memex.ID, error) {
	unasked := one.Rule != capture.Explicit
	at, forbidden := tx.Access.Destination(string(one.Scope), one.Scope)
	if forbidden != nil || c.copiesPersonal(one) || unasked && log.Captures >= tx.Settings.SessionMax {
		return "", nil
	}
	snapshot, err := tx.Snapshot(one.Scope)
	if err != nil {
		return "", err
	}
	equal := snapshot.Equal(one.Content)
	if known, ok := rules.Known(equal, tx.Now(), nil); ok {
		// Only the user confirms, by asking or by saying it again in another session.
		if one.Rule == capture.Discovery || unasked && slices.Contains(log.Saved, known.ID) {
			return known.ID, nil
		}
		f, err := tx.Read(known)
		if err != nil {
			return "", err
		}
		return f.ID, tx.Confirm(f)
	}
	if unasked && slices.ContainsFunc(equal, rules.TurnedDown) {
		return "", nil
	}
	f, err := tx.Put(at, c.memory(one))
	if err == nil && unasked {
		log.Captures++
	}
	return f.ID, err
}

func (c conversation) memory(one capture.Capture) memex.Memory {
	m := memex.New(one.Content, c.ws.Now())
	m.Type, m.Source, m.Origin, m.Session = one.Type, one.Rule.Source(), one.Rule.Origin(), c.id
	m.Importance = cmp.Or(one.Rule.Importance(), c.ws.Settings.ImportanceDefault)
	if m.Source == memex.SourceCapture {
		m.ExpiresAt = m.CreatedAt.Add(trial)
	}
	return m
}
