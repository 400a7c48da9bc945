package pages

import (
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex/typed"
)

// Detail is a memory with its code and its neighbours.
type Detail struct {
	Memory store.View      `json:"memory"`
	Code   []stale.Excerpt `json:"code"`
	Graph  links.Result    `json:"graph"`
}

// DetailRequest names a memory.
type DetailRequest struct {
	ID string
	// Guest leaves out code that is not committed. Whoever may save a memory could
	// otherwise anchor one to .env, or to a file with local edits, and read it here.
	Guest bool
}

// Memory returns one memory in full.
func Memory(ctx context.Context, ws *store.Workspace, req DetailRequest) (Detail, error) {
	v, err := memories.Get(ws, req.ID)
	if err != nil {
		return Detail{}, err
	}
	detail := Detail{Memory: v, Graph: links.Result{Nodes: []links.Node{}, Edges: []links.Edge{}}}
	if detail.Code, err = stale.Code(ws, v); err != nil {
		return Detail{}, err
	}
	for i, code := range detail.Code {
		if req.Guest && !isCommitted(ctx, ws, code) {
			detail.Code[i].Text = ""
		}
	}
	if !v.Elsewhere {
		detail.Graph, err = links.Graph(ws, links.GraphRequest{ID: string(v.ID), Depth: new(1), Limit: pageSize})
	}
	return detail, err
}

// isCommitted reports whether HEAD's file has the excerpt's text, secrets aside.
func isCommitted(ctx context.Context, ws *store.Workspace, code stale.Excerpt) bool {
	file, err := typed.Text(committed(ctx, ws, code.Path))
	if err != nil {
		return false
	}
	masked, _, err := ws.Mask(string(file))
	return err == nil && strings.Contains(masked, strings.TrimSpace(code.Text))
}
