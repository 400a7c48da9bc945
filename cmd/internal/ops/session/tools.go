package session

import (
	"cmp"
	"context"
	"fmt"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/memex"
)

// Search is recall.Search, worded for a model.
func Search(ws *store.Workspace, req search.SearchRequest) (string, error) {
	const budget = 14000
	found, err := search.Search(ws, req)
	if err != nil {
		return "", err
	}
	lines, note := "", ""
	for i, m := range found.Memories {
		line := excerpt(m.View)
		if len(lines)+len(line) > budget {
			note = fmt.Sprintf("%d more left out: narrow the query.", len(found.Memories)-i)
			break
		}
		lines += line
	}
	return cmp.Or(paragraphs(fenced("", lines), note), "No memory matches. Try other words."), nil
}

// Store is memories.Add within a session, whose digest will list the memory.
func Store(ctx context.Context, ws *store.Workspace, e Event, req memories.AddRequest) (memories.Added, error) {
	c := join(ws, e)
	req.Source, req.Session = string(memex.SourceTool), c.id
	added, err := memories.Add(ctx, ws, req)
	if err != nil || c.journal == "" {
		return added, err
	}
	err = c.record(ctx, func(_ *store.Tx, log *journal.Log) error {
		log.NoteSaved(added.ID)
		return nil
	})
	if err != nil { // the memory itself is safe
		ws.Report(memex.ProblemOf("", err))
	}
	return added, nil
}
