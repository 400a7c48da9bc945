package pages

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// How many items a list has: on a page, and at most, for what is done in one go.
const (
	pageSize  = 30
	batchSize = 500
)

func page[T any](offset int, items []T) []T {
	return view.Within(view.Window{Offset: offset, Size: pageSize}, items)
}

// Card is a memory with what can be done with it.
type Card struct {
	view.Memory
	Actions []Action `json:"actions"`
	// Waiting marks the drafts that `submit --all` takes, Captured those that it leaves
	// for a person to see, and Private those that are not to be shared.
	Waiting  bool `json:"waiting"`
	Captured bool `json:"captured,omitempty"`
	Private  bool `json:"private,omitempty"`
	// Seen is for a revalidation to name, and Gone are the anchors that it would drop.
	Seen []string `json:"seen,omitempty"`
	Gone []string `json:"gone,omitempty"`
	// Retires are the repository's memories that a submit of this draft would retire.
	Retires []Retired `json:"retires,omitempty"`
}

// Retired is a memory that a draft replaces.
type Retired struct {
	Ref     string `json:"ref"`
	Content string `json:"content"`
}

func cardOf(ws *store.Workspace, v view.Memory) Card {
	f := v.File()
	e, now := index.EntryOf(f), ws.Now()
	card := Card{Memory: v, Actions: actionsOn(ws, v, e), Waiting: rules.Waiting(e, now)}
	card.Captured = rules.Offered(e, now) && !card.Waiting
	card.Private = rules.Submittable(e, now) && !rules.Offered(e, now)
	if rules.Submittable(e, now) {
		card.Retires = retiredBy(ws, f.Memory)
	}
	if v.Stale == "" {
		return card
	}
	card.Seen = stale.Marks(ws, f)
	for _, a := range f.Anchors {
		if source.Of(f.Location).OfThisCode() && ws.Locate(a).Path == "" {
			card.Gone = append(card.Gone, a.String())
		}
	}
	return card
}

func retiredBy(ws *store.Workspace, draft memex.Memory) (retired []Retired) {
	for _, id := range rules.ReplacedBy(draft) {
		if old, err := ws.Find(string(id)); err == nil && source.Of(old.Location).Tracked {
			retired = append(retired, Retired{store.Pinned(old.ID, old.Revision()), old.Content})
		}
	}
	return retired
}

func cardsOf(ws *store.Workspace, files []memex.File) []Card {
	view.Recall(ws, files)
	cards := make([]Card, len(files))
	for i, f := range files {
		cards[i] = cardOf(ws, view.Of(ws, f))
	}
	return cards
}

// CardsRequest names memories in full.
type CardsRequest struct {
	IDs []string `only:"web"`
}

// Cards are memories as they are now.
type Cards struct {
	Memories []Card `json:"memories"`
}

var CardsOp = ops.Op[CardsRequest, Cards]{Run: Current, Route: "GET /api/memories"}

// Current leaves out the memories that are gone.
func Current(_ context.Context, ws *store.Workspace, req CardsRequest) (Cards, error) {
	var files []memex.File
	for _, id := range view.Within(view.Window{Size: batchSize}, req.IDs) {
		if f, err := ws.FindAnywhere(id); err == nil {
			files = append(files, f)
		}
	}
	return Cards{cardsOf(ws, files)}, nil
}
