// Package tidy finds what has piled up in a store: duplicates, contradictions,
// and memories that expired or that nobody confirms any more.
//
// It never chooses between two meanings. Each finding comes with the command
// that settles it, and all that tidy does by itself is archive private memories
// that add nothing, which `open-memex status ID active` undoes.
package tidy

import (
	"cmp"
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/digest"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Kind says what a finding is about.
type Kind string

// The kinds of finding.
const (
	SlotConflict  Kind = "slot_conflict"
	Contradiction Kind = "contradiction"
	Duplicate     Kind = "duplicate"
	NearDuplicate Kind = "near_duplicate"
	Expired       Kind = "expired"
	Unconfirmed   Kind = "unconfirmed"
)

// Kinds lists the kinds, the most pressing first.
func Kinds() []Kind {
	return []Kind{SlotConflict, Contradiction, Duplicate, NearDuplicate, Expired, Unconfirmed}
}

// DefaultLimit is how many findings of each kind a Result describes.
const DefaultLimit = 20

// Request selects the scope to tidy; it is both unless given.
type Request struct {
	Apply bool   `help:"archive exact duplicates and expired drafts, and close abandoned conversations"`
	Scope string `choices:"$scopes" default:"both"`
	Limit int    `help:"describe up to <N> findings of each kind" default:"20"`
}

var Op = ops.Op[Request, Result]{
	Run: Run, Effect: ops.MayWrite, Command: "tidy",
	Summary:  "Report duplicates, contradictions and memories past their time",
	About:    "Each finding comes with the command that settles it. Tidy deletes only expired digests, and never changes the repository.",
	Examples: []string{"open-memex tidy", "open-memex tidy --apply"},
}

// Finding is one thing to settle.
type Finding struct {
	Kind   Kind   `json:"kind"`
	Reason string `json:"reason"`
	// Memories starts with the one that Command retires or changes.
	Memories []view.Memory `json:"memories"`
	Command  string        `json:"command"`
	// Otherwise settles it the other way.
	Otherwise string `json:"otherwise,omitempty"`
	// Safe is set if Apply would run Command.
	Safe bool `json:"safe"`

	entries []index.Entry
}

// Result is what was done, and what is left.
type Result struct {
	// Findings holds up to the limit of each kind, and Counts counts them all.
	Findings []Finding    `json:"findings"`
	Counts   map[Kind]int `json:"counts"`
	// Safe counts the findings that Apply would settle.
	Safe           int        `json:"safe"`
	Archived       []memex.ID `json:"archived"`
	SessionsClosed int        `json:"sessions_closed"`
}

// Run reports on the store, after doing the safe part if the request says so.
func Run(ctx context.Context, ws *store.Workspace, req Request) (Result, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Result{}, err
	}
	if req.Limit < 0 {
		return Result{}, memex.Errorf(memex.CodeInvalid, "the limit cannot be negative").WithHint("leave it out for %d of each kind", DefaultLimit)
	}
	result := Result{Findings: []Finding{}, Counts: map[Kind]int{}}
	if req.Apply {
		if result.SessionsClosed, err = digest.CloseIdle(ctx, ws); err != nil {
			return Result{}, err
		}
		if result.Archived, err = applySafe(ctx, ws, scope); err != nil {
			return Result{}, err
		}
	}
	if err := ws.PurgeCaches(); err != nil {
		ws.Report(memex.ProblemOf("", err))
	}
	result.Archived = view.List(result.Archived)
	s, err := newSurvey(ws, scope)
	if err != nil {
		return Result{}, err
	}
	for _, kind := range Kinds() {
		result.Counts[kind] = 0
	}
	for _, f := range s.all() {
		if f.Safe {
			result.Safe++
		}
		result.Counts[f.Kind]++
		if result.Counts[f.Kind] <= cmp.Or(req.Limit, DefaultLimit) {
			f.Memories = view.All(ws, f.entries)
			result.Findings = append(result.Findings, f)
		}
	}
	return result, nil
}
