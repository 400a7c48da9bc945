package tidy

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/digest"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Daily does the part of Run that needs nobody, unless it was done in the last day.
func Daily(ctx context.Context, ws *store.Workspace) error {
	stamp := ws.Paths.State(memex.Project, "tidied")
	if info, err := os.Stat(stamp); err == nil && ws.Now().Sub(info.ModTime()).Abs() < 24*time.Hour {
		return nil
	}
	// The stamp comes first, or a tidy that fails would slow every conversation's end.
	err := ws.Update(ctx, memex.Project, func(tx *store.Tx) error {
		tx.WriteFile(stamp, nil)
		return nil
	})
	if err != nil {
		return err
	}
	if _, err := applySafe(ctx, ws, memex.Both); err != nil {
		return err
	}
	return ws.PurgeCaches()
}

// applySafe erases expired digests, archives what adds nothing, and returns the ids of the latter.
func applySafe(ctx context.Context, ws *store.Workspace, scope memex.Scope) (archived []memex.ID, err error) {
	idleSince := ws.Now().Add(-max(digest.Lifetime, ws.Settings.SessionTTL))
	err = ws.Update(ctx, memex.Both, func(tx *store.Tx) error { return tx.EraseExpired(idleSince) })
	if err != nil {
		return nil, err
	}
	s, err := newSurvey(ws, scope)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(s.duplicates(), s.expired())
	err = ws.Update(ctx, scope, func(tx *store.Tx) error {
		for _, finding := range findings {
			if !finding.Safe {
				continue
			}
			files, ok := unchanged(tx, finding.entries)
			if !ok {
				continue
			}
			f := files[0]
			f.Status = memex.Archived
			if _, err := tx.PutAny(f.Location, f.Memory); err != nil {
				return err
			}
			archived = append(archived, f.ID)
		}
		return nil
	})
	return archived, err
}

// unchanged returns the files of entries, if all are as the survey saw them. The
// twin that makes a duplicate safe to archive may have gone since.
func unchanged(tx *store.Tx, entries []index.Entry) (files []memex.File, ok bool) {
	for _, e := range entries {
		f, err := tx.Read(e)
		if err != nil || f.Revision() != e.Revision {
			return nil, false
		}
		files = append(files, f)
	}
	return files, true
}
