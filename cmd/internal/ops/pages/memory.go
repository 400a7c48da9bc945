package pages

import (
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex/typed"
)

// Detail is a memory with its code and its neighbours.
type Detail struct {
	Memory view.Memory     `json:"memory"`
	Code   []stale.Excerpt `json:"code"`
	Graph  links.Result    `json:"graph"`
}

var MemoryOp = ops.Op[memories.GetRequest, Detail]{Run: Memory, Route: "GET /api/memories/{id}"}

// Memory returns one memory in full.
func Memory(ctx context.Context, ws *store.Workspace, req memories.GetRequest) (Detail, error) {
	v, err := memories.Get(ctx, ws, req)
	if err != nil {
		return Detail{}, err
	}
	detail := Detail{Memory: v, Graph: links.Result{Nodes: []links.Node{}, Edges: []links.Edge{}}}
	if detail.Code, err = stale.Code(ws, v); err != nil {
		return Detail{}, err
	}
	for i, code := range detail.Code {
		if ws.Access.Guest && !isCommitted(ctx, ws, code) {
			detail.Code[i].Text = ""
		}
	}
	if !v.Elsewhere {
		detail.Graph, err = links.Graph(ctx, ws, links.GraphRequest{ID: string(v.ID), Depth: new(1), Limit: pageSize})
	}
	return detail, err
}

var GraphOp = ops.Op[memories.GetRequest, links.Result]{Run: Graph, Route: "GET /api/graph"}

// Graph returns as much of the graph around a memory, or of the whole store's, as a page can draw.
func Graph(ctx context.Context, ws *store.Workspace, req memories.GetRequest) (links.Result, error) {
	const legible = 60
	return links.Graph(ctx, ws, links.GraphRequest{ID: req.ID, Limit: legible})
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
