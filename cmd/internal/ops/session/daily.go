package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// tidyDaily runs the safe part of tidy, unless it ran in the last day.
func tidyDaily(ctx context.Context, ws *store.Workspace) error {
	stamp := filepath.Join(ws.ScopeDir(store.StateArea, memex.Project), "tidied")
	if info, err := os.Stat(stamp); err == nil && ws.Now().Sub(info.ModTime()).Abs() < 24*time.Hour {
		return nil
	}
	err := update(ctx, ws, func(tx *store.Tx) error {
		// The stamp comes first, or a tidy that fails would slow every session's end.
		return errors.Join(durable.Write(stamp, nil, durable.Private), dropForsaken(tx))
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return tidy.Safe(ctx, ws)
}

// dropForsaken deletes the journals of projects that nobody came back to. Their
// digests would have expired by now.
func dropForsaken(tx *store.Tx) (err error) {
	root := tx.AreaDir(store.SessionArea)
	projects, _ := os.ReadDir(root) // none yet
	for _, project := range projects {
		for _, j := range journal.In(filepath.Join(root, project.Name()), tx.Now().Add(-max(trial, tx.Settings.SessionTTL))) {
			err = errors.Join(err, j.RemoveLog(), j.RemoveBrief())
		}
	}
	return err
}
