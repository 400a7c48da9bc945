package hook

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/reply"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func recallTool(ctx context.Context, ws *store.Workspace, req Request) (string, error) {
	var limit float64 // as 5.0 is a whole number too
	if req.Limit != nil && json.Unmarshal(bytes.Trim(req.Limit, `"`), &limit) != nil || limit != float64(int(limit)) {
		return "", memex.Errorf(memex.CodeInvalid, "limit must be a whole number").WithHint("give 1 to %d, or leave it out", search.MaxLimit)
	}
	found, err := search.Search(ctx, ws, search.Request{Query: req.Text, Scope: req.Scope, Type: req.Type, Limit: int(limit)})
	if err != nil {
		return "", err
	}
	if len(found.Memories) == 0 {
		return "No memory matches. Try other words.", nil
	}
	text, _ := reply.Matches(found.Memories, "memex_get")
	return text, nil
}

func storeTool(ctx context.Context, ws *store.Workspace, req Request) (string, error) {
	add := memories.AddRequest{Content: req.Text, Scope: req.Scope, Type: req.Type}
	added, err := session.Store(ctx, ws, session.Event{Session: req.SessionID, Subagent: req.Subagent}, add)
	if err != nil {
		return "", err
	}
	return reply.Added(add, added), nil
}

func getTool(ctx context.Context, ws *store.Workspace, req Request) (string, error) {
	get := memories.GetRequest{ID: req.Text}
	v, err := memories.Get(ctx, ws, get)
	if memex.HasCode(err, memex.CodeNotFound) {
		return "", memex.Explain(err).WithHint("memex_recall shows the ids")
	}
	if err != nil {
		return "", err
	}
	return reply.Details(get, v), nil
}
