// Package search finds memories: by their words, or as answers to a question.
package search

import (
	"cmp"
	"context"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// The limits of a search. Past one it is refused, never cut.
const (
	MaxQueryBytes = 16 << 10
	MaxFiles      = 200
	MaxLimit      = settings.MaxRecallLimit
)

// Request needs only a Query.
type Request struct {
	Query     string   `arg:"QUERY..." agent:"Any words, identifiers, dates or \"a phrase\""`
	Type      string   `help:"only memories of this <TYPE>" complete:"$types"`
	Tags      []string `only:"cli" help:"only memories with all these <TAGS> (a,b)" flag:"tag tags"`
	Scope     string   `choices:"$scopes" default:"both"`
	Limit     int      `help:"show at most <N>" default:"the setting recall_limit" agent:"Default: the user's setting"`
	State     string   `only:"cli" help:"only memories in this review <STATE>" choices:"$states"`
	AllWords  bool     `only:"cli" help:"require every word"`
	Rank      string   `only:"cli" help:"<ORDER>: relevance, or salience for relevance times salience" choices:"relevance salience" default:"relevance"`
	Explain   bool     `only:"cli" help:"show why each memory ranks where it does"`
	Files     []string `help:"favour the memories about <PATH>" flag:"file" repeat:"" agent:"Paths at hand; memories about them rank higher"`
	WordsOnly bool     `only:"cli" help:"do not use the embedding model"`
	// Highlight fills in Match.Highlights.
	Highlight bool
	// Prefix takes the last word as still being typed.
	Prefix bool
	// Offset skips the best matches, for a later page.
	Offset int
	// Only, if set, narrows the search further.
	Only func(index.Entry) bool
}

var SearchOp = ops.Op[Request, Found]{
	Run: Search, Command: "search", Tool: "memory_search", Set: ops.Core,
	Summary: "Find memories by their words and, with a model, their meaning",
	About:   "A query is plain text in any language. Only double quotes mean something: a phrase.",
	Examples: []string{
		`open-memex search "why are amounts in cents?"`,
		`open-memex search '"connection pool" last week' --explain`,
		"open-memex search retry.go --type gotcha",
	},
	ForAgent: "Find memories by keywords or a question; reviewed ones come first. Search two or three ways before asking the user.",
}

// Found is the result of a search, best first.
type Found struct {
	Memories []Match `json:"memories"`
}

// Match is a memory that was found.
type Match struct {
	view.Memory
	// Replaces is set if the words were found in a memory that this one superseded.
	Replaces memex.ID `json:"found_through,omitempty"`
	// Explain adds up to the score.
	Explain []index.Reason `json:"explain,omitempty"`
	// Highlights are the bytes of Content that matched.
	Highlights []index.Span `json:"highlights,omitempty"`
	// Confidence and Evidence are set by Ask.
	Confidence index.Confidence `json:"confidence,omitempty"`
	Evidence   []string         `json:"evidence,omitempty"`
}

// Views returns the memories without what the search knows of them.
func Views(matches []Match) []view.Memory {
	views := make([]view.Memory, len(matches))
	for i, m := range matches {
		views[i] = m.Memory
	}
	return views
}

// Search returns the most relevant live memories, reviewed ones first.
func Search(_ context.Context, ws *store.Workspace, req Request) (Found, error) {
	result, err := search(ws, req)
	if err != nil {
		return Found{}, err
	}
	found := Found{Memories: make([]Match, 0, len(result.Hits))}
	for _, hit := range result.Hits[min(req.Offset, len(result.Hits)):] {
		if m, ok := describe(ws, req, result, hit); ok {
			found.Memories = append(found.Memories, m)
		}
	}
	return found, nil
}

func search(ws *store.Workspace, req Request) (index.Result, error) {
	scope, scopeErr := ws.Access.Select(req.Scope, memex.Both)
	filter, filterErr := view.Filter(ws, req.Type, req.Tags)
	state, stateErr := rules.Optional("review state", req.State, memex.ReviewStates())
	rank, rankErr := rules.Optional("rank", req.Rank, []string{"relevance", "salience"})
	if err := cmp.Or(checkLimits(req), scopeErr, filterErr, stateErr, rankErr); err != nil {
		return index.Result{}, err
	}
	var meaning *store.Meaning
	if !req.WordsOnly {
		meaning = ws.Meaning(req.Query)
	}
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return index.Result{}, err
	}
	query := view.Query(ws, req.Query)
	query.Closeness = meaning.In(snapshot)
	query.Files = ws.WithFormerPaths(snapshot, ws.FromTop(req.Files))
	query.Limit = req.Offset + cmp.Or(req.Limit, ws.Settings.RecallLimit)
	query.AllWords, query.Prefix, query.BySalience = req.AllWords, req.Prefix, rank == "salience"
	query.Rejected = state == memex.Rejected
	query.Filter = func(e index.Entry) bool {
		return filter.Match(e) && (state == "" || view.State(ws, e) == state) && (req.Only == nil || req.Only(e))
	}
	return snapshot.Search(query)
}

func checkLimits(req Request) error {
	switch {
	case strings.TrimSpace(req.Query) == "":
		return memex.Errorf(memex.CodeInvalid, "the query is empty").WithHint("give some words, or use `open-memex list` to see everything")
	case len(req.Query) > MaxQueryBytes:
		return memex.Errorf(memex.CodeLimit, "the query is over the limit of %d bytes", MaxQueryBytes).WithHint("search for its key words")
	case len(req.Files) > MaxFiles:
		return memex.Errorf(memex.CodeLimit, "a search takes at most %d files", MaxFiles).WithHint("name their folders")
	case req.Limit < 0:
		return memex.Errorf(memex.CodeInvalid, "the limit cannot be negative").WithHint("give 1 to %d, or leave it out", MaxLimit)
	case req.Limit > MaxLimit:
		return memex.Errorf(memex.CodeLimit, "the limit of a search is at most %d", MaxLimit).WithHint("`open-memex list` pages through everything")
	}
	return nil
}

// describe returns false if a hit's file has gone since the search.
func describe(ws *store.Workspace, req Request, result index.Result, hit index.Hit) (Match, bool) {
	v, ok := view.OfHit(ws, hit)
	if !ok {
		return Match{}, false
	}
	m := Match{Memory: v, Replaces: hit.Replaces}
	m.Score = hit.Score
	if req.Explain {
		m.Explain = hit.Reasons
	}
	if req.Highlight {
		m.Highlights = result.Highlights(m.Content)
	}
	return m, true
}
