package pages

import (
	"context"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// SearchRequest is a search form as it stands. Every field may be empty.
type SearchRequest struct {
	Query                   string `web:"q"`
	Scope, Type, Tag, State string `only:"web"`
	// Count keeps to the memories behind a count of the statistics, and Folder to those of a folder.
	Count, Folder string `only:"web"`
	Offset        int    `only:"web"`
}

var SearchOp = ops.Op[SearchRequest, Hits]{Run: Search, Route: "GET /api/search"}

// Hit is a memory that was found.
type Hit struct {
	Memory Card `json:"memory"`
	// Excerpt is the part of the text that matched; it is empty without a query.
	Excerpt []Piece `json:"excerpt"`
}

// Hits are the best matches or, without a query, the newest memories.
type Hits struct {
	Hits []Hit `json:"hits"`
	More bool  `json:"more"`
	// Total is known only without a query.
	Total int `json:"total,omitempty"`
}

// Search takes the last word as still being typed.
func Search(ctx context.Context, ws *store.Workspace, req SearchRequest) (Hits, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Hits{}, err
	}
	req.Scope, req.Offset = string(scope), min(max(req.Offset, 0), math.MaxInt32-2*pageSize)
	only, err := req.only(ctx, ws)
	if err != nil {
		return Hits{}, err
	}
	if strings.TrimSpace(req.Query) == "" {
		return req.newest(ctx, ws, only)
	}
	found, err := search.Search(ctx, ws, search.Request{
		Query: req.Query, Scope: req.Scope, Type: req.Type, Tags: []string{req.Tag}, State: req.State,
		Offset: req.Offset, Limit: pageSize + 1, Only: only, Prefix: true, Highlight: true,
	})
	hits := Hits{Hits: []Hit{}, More: len(found.Memories) > pageSize}
	for _, m := range page(0, found.Memories) {
		hits.add(ws, m.Memory, excerpt(m.Content, m.Highlights))
	}
	return hits, err
}

func (req SearchRequest) only(ctx context.Context, ws *store.Workspace) (func(index.Entry) bool, error) {
	switch {
	case req.Count != "":
		return stats.Behind(ws, req.Count)
	case req.Folder != "":
		return tiedTo(ctx, ws, req.Folder)
	}
	return nil, nil
}

func (req SearchRequest) newest(ctx context.Context, ws *store.Workspace, only func(index.Entry) bool) (Hits, error) {
	list := memories.ListRequest{
		Scope: req.Scope, Type: req.Type, Tags: []string{req.Tag}, State: req.State,
		Offset: req.Offset, Limit: pageSize, Only: only,
	}
	if req.Count != "" { // which says itself whether retired ones count
		list.Include = "all"
	}
	listed, err := memories.List(ctx, ws, list)
	hits := Hits{Hits: []Hit{}, Total: listed.Total, More: listed.Total > req.Offset+pageSize}
	for _, v := range listed.Memories {
		hits.add(ws, v, []Piece{})
	}
	return hits, err
}

func (hits *Hits) add(ws *store.Workspace, v view.Memory, excerpt []Piece) {
	hits.Hits = append(hits.Hits, Hit{cardOf(ws, v), excerpt})
}

const (
	excerptBytes = 320
	// leadBytes is how much comes before a first match that lies deep in the text.
	leadBytes = 60
)

// excerpt cuts out the start of text or, if that holds no match, the part
// around the first one. The matches are in order.
func excerpt(text string, matches []index.Span) []Piece {
	boundary := func(i int) int {
		for i = min(i, len(text)); i > 0 && i < len(text) && !utf8.RuneStart(text[i]); {
			i--
		}
		return i
	}
	pieces, at := []Piece{}, 0
	if len(matches) > 0 && matches[0].End > excerptBytes && matches[0].Start > leadBytes {
		at = boundary(matches[0].Start - leadBytes)
		pieces = appendPiece(pieces, "", "…")
	}
	end := boundary(at + excerptBytes)
	for _, match := range matches {
		if start, stop := max(match.Start, at), min(match.End, end); start < stop {
			pieces = appendPiece(appendPiece(pieces, "", text[at:start]), Match, text[start:stop])
			at = stop
		}
	}
	if pieces = appendPiece(pieces, "", text[at:end]); end < len(text) {
		pieces = appendPiece(pieces, "", "…")
	}
	return pieces
}
