package store

import (
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/notes"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// Notes returns this user's confirmations and doubts about a scope's memories.
// Only a Tx saves a change to them.
func (w *Workspace) Notes(scope memex.Scope) *notes.Notes {
	if w.notes[scope] == nil {
		loaded, err := notes.Load(w.Paths.Of(StateArea, scope))
		if err != nil {
			w.Report(memex.ProblemOf("", err))
		}
		w.notes[scope] = loaded
	}
	return w.notes[scope]
}

// Confirm records that f still holds, and ends its trial.
func (tx *Tx) Confirm(f memex.File) error {
	if err := tx.mayChange(f.Location.Scope()); err != nil {
		return err
	}
	tx.Notes(f.Location.Scope()).Confirm(f.ID, tx.Now())
	_, err := tx.EndTrial(f)
	return err
}

// EndTrial keeps a captured memory, which would otherwise expire. It returns any other as it is.
func (tx *Tx) EndTrial(f memex.File) (memex.File, error) {
	if f.Source != memex.SourceCapture || source.Of(f.Location).Shared || f.ExpiresAt.IsZero() {
		return f, nil
	}
	f.ExpiresAt = time.Time{}
	return tx.Put(f.Location, f.Memory)
}

// SetDoubt records a reason, masked, to distrust f. An empty one ends the doubt.
func (tx *Tx) SetDoubt(f memex.File, reason string) (err error) {
	if err := tx.mayChange(f.Location.Scope()); err != nil {
		return err
	}
	if reason != "" && tx.Access.SharedOnly {
		return memex.Errorf(memex.CodeForbidden, "this token reaches only the repository's memories, and a doubt is a private note").
			WithHint("tell the owner, or ask for a token without --shared-only")
	}
	if err := tx.VetAgentText(f.Location, reason); err != nil {
		return err
	}
	if reason != "" {
		reason, _, err = tx.Mask(reason)
	}
	tx.Notes(f.Location.Scope()).SetDoubt(f.ID, reason)
	return err
}
