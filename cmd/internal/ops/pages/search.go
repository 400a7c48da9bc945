package pages

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// SearchRequest is a search form as it stands. Every field may be empty.
type SearchRequest struct {
	Query                   string `web:"q"`
	Scope, Type, Tag, State string `only:"web"`
}

var SearchOp = ops.Op[SearchRequest, Hits]{Run: Search, Route: "GET /api/search"}

// Hit is a memory that was found.
type Hit struct {
	Memory view.Memory `json:"memory"`
	// Excerpt is the part of the text that matched; it is empty without a query.
	Excerpt []Piece `json:"excerpt"`
}

// Hits are the best matches or, without a query, the newest memories.
type Hits struct {
	Hits []Hit `json:"hits"`
	More bool  `json:"more"`
}

// Search takes the last word as still being typed.
func Search(ctx context.Context, ws *store.Workspace, req SearchRequest) (Hits, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Hits{}, err
	}
	tags := []string{req.Tag}
	hits := []Hit{}
	if strings.TrimSpace(req.Query) == "" {
		page, err := memories.List(ctx, ws, memories.ListRequest{Scope: string(scope), Type: req.Type, Tags: tags, State: req.State, Limit: pageSize})
		for _, v := range page.Memories {
			hits = append(hits, Hit{v, []Piece{}})
		}
		return Hits{hits, page.Total > len(hits)}, err
	}
	found, err := search.Search(ctx, ws, search.Request{
		Query: req.Query, Scope: string(scope), Type: req.Type, Tags: tags, State: req.State,
		Limit: pageSize, Prefix: true, Highlight: true,
	})
	for _, m := range found.Memories {
		hits = append(hits, Hit{m.Memory, excerpt(m.Content, m.Highlights)})
	}
	return Hits{hits, len(hits) == pageSize}, err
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
