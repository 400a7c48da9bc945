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

// Attention is what only a person can settle. Each list is a first page, and
// Total counts them whole.
type Attention struct {
	Total    int             `json:"total"`
	Merges   []Merge         `json:"merges"`
	Facts    []facts.Slot    `json:"facts"`
	Stale    []view.Memory   `json:"stale"`
	Problems []memex.Problem `json:"problems"`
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
}

// Conflict is a field's three values, with what each side put in marked.
type Conflict struct {
	Field  review.Field `json:"field"`
	Base   []Piece      `json:"base"`
	Ours   []Piece      `json:"ours"`
	Theirs []Piece      `json:"theirs"`
}

var AttentionOp = ops.Op[ops.None, Attention]{Run: NeedsAttention, Route: "GET /api/attention"}

// NeedsAttention gathers it.
func NeedsAttention(ctx context.Context, ws *store.Workspace, _ ops.None) (Attention, error) {
	stale, err := stale.List(ctx, ws, stale.ListRequest{})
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
		Total:  len(merges) + len(slots) + len(stale.Memories) + len(problems),
		Merges: firstPage(merges), Facts: firstPage(slots), Stale: firstPage(stale.Memories), Problems: firstPage(problems),
	}, nil
}

func mergeOf(ctx context.Context, ws *store.Workspace, file conflicts.ConflictedFile) Merge {
	merge := Merge{ID: file.ID, Ours: file.Ours, Theirs: file.Theirs, Conflicts: []Conflict{}}
	if source.Of(file.Location).Tracked {
		m, _, _ := memex.Decode(committed(ctx, ws, path.Join(ws.Settings.MemoryDir, filepath.Base(file.Path))), file.ID, file.Location)
		merge.Content = m.Content // else the id must do
	}
	for _, c := range file.Conflicts {
		side := func(value string) []Piece {
			return slices.DeleteFunc(Diff(c.Base, value), func(p Piece) bool { return p.Kind == Delete })
		}
		merge.Conflicts = append(merge.Conflicts, Conflict{c.Field, side(c.Base), side(c.Ours), side(c.Theirs)})
	}
	return merge
}
