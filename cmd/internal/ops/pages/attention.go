package pages

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// Attention is what only a person can settle. Each list is one page, and Total counts them whole.
type Attention struct {
	Total  int          `json:"total"`
	Counts Sections     `json:"counts"`
	Merges []Merge      `json:"merges"`
	Facts  []facts.Slot `json:"facts"`
	// Stale has a page of those in high doubt, and then one of those in low doubt.
	Stale    []Card          `json:"stale"`
	Problems []memex.Problem `json:"problems"`
}

// Sections has a number for each list.
type Sections struct {
	High     int `json:"high"`
	Merges   int `json:"merges"`
	Facts    int `json:"facts"`
	Low      int `json:"low"`
	Problems int `json:"problems"`
}

// AttentionRequest has the offset of each list.
type AttentionRequest struct {
	Sections
	// Survey first looks for names that have left the repository, which reads every memory.
	Survey bool `only:"web"`
}

// Merge is a file that two sides changed.
type Merge struct {
	ID memex.ID `json:"id"`
	// Content is the text at HEAD, by which a person knows the memory.
	Content string `json:"content"`
	// Ours and Theirs name the sides.
	Ours      string     `json:"ours"`
	Theirs    string     `json:"theirs"`
	Conflicts []Conflict `json:"conflicts"`
	// Successors has the texts of two memories that each side put in its place.
	Successors map[memex.ID]string `json:"successors,omitempty"`
	Revision   memex.Revision      `json:"revision"`
}

// Conflict is a field's three values, with what each side put in marked.
type Conflict struct {
	Field  review.Field `json:"field"`
	Base   []Piece      `json:"base"`
	Ours   []Piece      `json:"ours"`
	Theirs []Piece      `json:"theirs"`
	// OursDiff and TheirsDiff also have what that side took out.
	OursDiff   []Piece `json:"ours_diff"`
	TheirsDiff []Piece `json:"theirs_diff"`
}

var AttentionOp = ops.Op[AttentionRequest, Attention]{Run: NeedsAttention, Route: "GET /api/attention"}

// NeedsAttention gathers it.
func NeedsAttention(ctx context.Context, ws *store.Workspace, req AttentionRequest) (Attention, error) {
	if req.Survey {
		if err := stale.Survey(ctx, ws); err != nil {
			return Attention{}, err
		}
	}
	high, low, err := stale.Known(ws)
	if err != nil {
		return Attention{}, err
	}
	slots, err := facts.Conflicts(ws, "")
	if err != nil {
		return Attention{}, err
	}
	conflicted, err := conflicts.Resolve(ctx, ws, conflicts.ResolveRequest{})
	if _, inRepo := repoOf(ws); err != nil && inRepo {
		return Attention{}, err
	}
	problems := slices.Clone(ws.Warnings())
	var merges []Merge
	for _, file := range conflicted.Files {
		// Its conflict markers are no second problem.
		problems = slices.DeleteFunc(problems, func(p memex.Problem) bool { return p.Path == file.Path })
		if file.Error != nil {
			problems = append(problems, memex.ProblemOf(file.Path, file.Error))
		} else {
			merges = append(merges, mergeOf(ctx, ws, file))
		}
	}
	return Attention{
		Total:  len(high) + len(merges) + len(slots) + len(low) + len(problems),
		Counts: Sections{len(high), len(merges), len(slots), len(low), len(problems)},
		Merges: page(req.Merges, merges), Facts: page(req.Facts, slots), Problems: page(req.Problems, problems),
		Stale: cardsOf(ws, view.Read(ws, slices.Concat(page(req.High, high), page(req.Low, low)))),
	}, nil
}

func mergeOf(ctx context.Context, ws *store.Workspace, file conflicts.ConflictedFile) Merge {
	merge := Merge{ID: file.ID, Ours: file.Ours, Theirs: file.Theirs, Conflicts: []Conflict{}, Successors: file.Successors, Revision: file.Revision}
	if source.Of(file.Location).Tracked {
		m, _, _ := memex.Decode(committed(ctx, ws, path.Join(ws.Settings.MemoryDir, filepath.Base(file.Path))), file.ID, file.Location)
		merge.Content = m.Content // else the id must do
	}
	for _, c := range file.Conflicts {
		ours, theirs := Diff(c.Base, c.Ours), Diff(c.Base, c.Theirs)
		merge.Conflicts = append(merge.Conflicts, Conflict{
			Field: c.Field, Base: Diff(c.Base, c.Base), Ours: withoutDeletions(ours), Theirs: withoutDeletions(theirs),
			OursDiff: ours, TheirsDiff: theirs,
		})
	}
	return merge
}

func withoutDeletions(diff []Piece) []Piece {
	return slices.DeleteFunc(slices.Clone(diff), func(p Piece) bool { return p.Kind == Delete })
}
