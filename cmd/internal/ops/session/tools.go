package session

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
)

// The tools that a client's plugin offers through its hook.
const (
	RecallTool Kind = "recall"
	StoreTool  Kind = "store"
	GetTool    Kind = "get"
)

// SwitchedOff reports whether the settings rule out events of a kind.
func SwitchedOff(ws *store.Workspace, kind Kind) bool {
	return !ws.Settings.Enabled || kind == RecallTool && !ws.Settings.Recall
}

// Store is memories.Add within a session, whose digest will list the memory.
func Store(ctx context.Context, ws *store.Workspace, e Event, req memories.AddRequest) (memories.Added, error) {
	c := join(ws, e)
	req.Source, req.Session = string(memex.SourceTool), c.id
	ws.ByTool = true
	added, err := memories.Add(ctx, ws, req)
	if err != nil || c.journal == "" {
		return added, err
	}
	err = c.record(ctx, memex.Project, func(_ *store.Tx, log *journal.Log) { log.NoteSaved(added.ID) })
	if err != nil { // the memory itself is safe
		ws.Report(memex.ProblemOf("", err))
	}
	return added, nil
}
