package pages

import (
	"cmp"
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex/typed"
)

// Detail is a memory with its code and its neighbours.
type Detail struct {
	Memory Card            `json:"memory"`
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
	detail := Detail{Memory: cardOf(ws, v), Graph: links.Result{Nodes: []links.Node{}, Edges: []links.Edge{}}}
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

// GraphRequest names the memory at the centre, if any.
type GraphRequest struct {
	ID    string `only:"web"`
	Limit int    `only:"web"`
}

var GraphOp = ops.Op[GraphRequest, links.Result]{Run: Graph, Route: "GET /api/graph"}

// Graph returns as much of the graph around a memory, or of the whole store's, as a page can draw.
func Graph(ctx context.Context, ws *store.Workspace, req GraphRequest) (links.Result, error) {
	const usual = 60
	return links.Graph(ctx, ws, links.GraphRequest{ID: req.ID, Limit: cmp.Or(req.Limit, usual)})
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
