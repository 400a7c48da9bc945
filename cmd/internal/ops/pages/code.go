package pages

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/guard"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

// CodeChanges is what has become of the code that a memory speaks of.
type CodeChanges struct {
	Patches []Patch `json:"patches"`
}

// Patch is some code then and now.
type Patch struct {
	Heading string `json:"heading"`
	// Lines each start with "-", "+" or " ".
	Lines []string `json:"lines"`
}

var CodeOp = ops.Op[memories.GetRequest, CodeChanges]{Run: Code, Route: "GET /api/memories/{id}/diff"}

// Code leaves out what has not changed.
func Code(ctx context.Context, ws *store.Workspace, req memories.GetRequest) (CodeChanges, error) {
	const mostLines = 200
	f, err := ws.FindAnywhere(req.ID)
	if err != nil {
		return CodeChanges{}, err
	}
	difference, err := stale.Compare(ctx, ws, f)
	changes := CodeChanges{Patches: []Patch{}}
	for _, c := range slices.Concat(difference.Anchors, difference.Names) {
		if c.State != stale.Changed && c.State != stale.Gone {
			continue
		}
		lines := c.Patch()
		switch {
		case ws.Access.Guest && c.State == stale.Changed: // who is not shown the code as it is now
			lines = nil
		case len(lines) > mostLines:
			lines = append(lines[:mostLines], " …")
		}
		changes.Patches = append(changes.Patches, Patch{c.Heading(), view.List(lines)})
	}
	return changes, err
}

// Matches is what a scope and a guard match in the work tree. It is empty for a guest.
type Matches struct {
	Summary []string `json:"summary"`
	// Files and Lines are the first few.
	Files []string      `json:"files"`
	Lines []MatchedLine `json:"lines"`
}

// MatchedLine is a line that a guard forbids, with its secrets masked.
type MatchedLine struct {
	guard.Line
	Code string `json:"code"`
}

var MatchesOp = ops.Op[memories.Place, Matches]{Run: Matching, Route: "GET /api/matches"}

// Matching also says why a scope or a guard could not be saved.
func Matching(ctx context.Context, ws *store.Workspace, place memories.Place) (Matches, error) {
	const mostBytes = 200
	matches := Matches{Summary: []string{}, Files: []string{}, Lines: []MatchedLine{}}
	m, err := place.Try(ws)
	if err != nil {
		return matches, err
	}
	reach, err := view.ReachOf(ctx, ws, m)
	if reach == nil || err != nil {
		return matches, err
	}
	matches.Summary, matches.Files = view.List(reach.Sentences()), reach.SampleFiles
	for _, line := range reach.SampleLines {
		masked, _, err := ws.Mask(line.Text)
		if err != nil {
			return matches, err
		}
		code, _ := textutil.Clip(strings.TrimSpace(masked), mostBytes)
		matches.Lines = append(matches.Lines, MatchedLine{line, code})
	}
	return matches, nil
}
