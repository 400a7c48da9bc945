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
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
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
	Apply bool   `help:"archive exact duplicates and expired drafts, and close abandoned sessions"`
	Scope string `choices:"$scopes" default:"both"`
	Limit int    `help:"describe up to <N> findings of each kind" default:"20"`
	// CloseSessions, if set, closes abandoned sessions when Apply is set. The
	// caller supplies it, since sessions in turn call Safe.
	CloseSessions func(context.Context, *store.Workspace) (closed int, err error)
}

var Op = ops.Op[Request, Result]{
	Run: Run, Effect: ops.MayWrite, Command: "tidy",
	Summary:  "Report duplicates, contradictions and memories past their time",
	About:    "Each finding comes with the command that settles it. Tidy never deletes, and never changes the repository.",
	Examples: []string{"open-memex tidy", "open-memex tidy --apply"},
}

// Finding is one thing to settle.
type Finding struct {
	Kind   Kind   `json:"kind"`
	Reason string `json:"reason"`
	// Memories starts with the one that Command retires or changes.
	Memories []store.View `json:"memories"`
	Command  string       `json:"command"`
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
	scope, err := ws.Scope(req.Scope, memex.Both)
	if err != nil {
		return Result{}, err
	}
	if req.Limit < 0 {
		return Result{}, memex.Errorf(memex.CodeInvalid, "the limit cannot be negative").WithHint("leave it out for %d of each kind", DefaultLimit)
	}
	result := Result{Findings: []Finding{}, Counts: map[Kind]int{}, Archived: []memex.ID{}}
	if req.Apply {
		if err := result.apply(ctx, ws, scope, req); err != nil {
			return Result{}, err
		}
	}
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
		if result.Counts[f.Kind]++; result.Counts[f.Kind] <= cmp.Or(req.Limit, DefaultLimit) {
			f.Memories = ws.Views(f.entries)
			result.Findings = append(result.Findings, f)
		}
	}
	return result, nil
}

func (r *Result) apply(ctx context.Context, ws *store.Workspace, scope memex.Scope, req Request) (err error) {
	if err := ws.Writable(); err != nil {
		return err
	}
	if req.CloseSessions != nil {
		if r.SessionsClosed, err = req.CloseSessions(ctx, ws); err != nil {
			return err
		}
	}
	r.Archived, err = archiveSafe(ctx, ws, scope)
	return err
}

// Safe is the part of Run that needs nobody: it archives, and reports nothing.
func Safe(ctx context.Context, ws *store.Workspace) error {
	_, err := archiveSafe(ctx, ws, memex.Both)
	return err
}

// archiveSafe surveys under the lock, so that the twin which makes a duplicate
// safe to archive cannot go meanwhile.
func archiveSafe(ctx context.Context, ws *store.Workspace, scope memex.Scope) ([]memex.ID, error) {
	archived := []memex.ID{}
	err := ws.Update(ctx, func(tx *store.Tx) error {
		s, err := newSurvey(ws, scope)
		if err != nil {
			return err
		}
		batches := map[memex.Location][]memex.Memory{}
		for _, finding := range slices.Concat(s.duplicates(), s.expired()) {
			if !finding.Safe {
				continue
			}
			f, err := tx.Read(finding.entries[0])
			if err != nil {
				return err
			}
			f.Status = memex.Archived
			batches[f.Location], archived = append(batches[f.Location], f.Memory), append(archived, f.ID)
		}
		for at, batch := range batches {
			if _, err := tx.PutAll(at, batch); err != nil {
				return err
			}
		}
		return nil
	})
	return archived, err
}
