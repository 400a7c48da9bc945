package hook

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func recallTool(ws *store.Workspace, req Request) (string, error) {
	limit, err := strconv.Atoi(fmt.Sprint(cmp.Or(req.Limit, 0)))
	if err != nil {
		return "", memex.Errorf(memex.CodeInvalid, "limit must be a whole number").WithHint("give 1 to %d, or leave it out", search.MaxLimit)
	}
	return session.Search(ws, search.SearchRequest{Query: req.Text, Scope: req.Scope, Type: req.Type, Limit: limit})
}

func storeTool(ctx context.Context, ws *store.Workspace, req Request) (string, error) {
	added, err := session.Store(ctx, ws, session.Event{Session: req.SessionID, Subagent: req.Subagent},
		memories.AddRequest{Content: req.Text, Scope: req.Scope, Type: req.Type})
	if err != nil {
		return "", err
	}
	reply := fmt.Sprintf("Saved id=%s (%s).", added.ID, added.Location)
	if !added.Created {
		reply = fmt.Sprintf("Already known as id=%s.", added.ID)
	}
	if added.Redacted {
		reply += " Secrets in it were masked."
	}
	return reply, nil
}

func getTool(ws *store.Workspace, req Request) (string, error) {
	v, err := memories.Get(ws, req.Text)
	if err != nil {
		return "", err
	}
	return modeltext.Fence(modeltext.Memory(v)), nil
}
