package memories

import (
	"cmp"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// DefaultListLimit is the size of a page unless the request sets one.
const DefaultListLimit = 20

// ListRequest selects a page of memories. The zero value is the newest live
// ones of the project.
type ListRequest struct {
	Scope string   `json:"scope"`
	Type  string   `json:"type"`
	Tags  []string `json:"tags"`
	// State is a review state.
	State string `json:"state"`
	// Include is "active" (the live ones) or "all".
	Include string `json:"include"`
	Limit   int    `json:"limit"`
	Offset  int    `json:"offset"`
}

// Page is a part of a list, newest first.
type Page struct {
	Memories []store.View `json:"memories"`
	Total    int          `json:"total"`
}

// List reads only the files of the page that it returns.
func List(ws *store.Workspace, req ListRequest) (Page, error) {
	scope, scopeErr := ws.Scope(req.Scope, memex.Project)
	filter, filterErr := store.ParseFilter(req.Type, req.Tags)
	state, stateErr := store.Optional("review state", req.State, memex.ReviewStates())
	include, includeErr := store.Optional("include", req.Include, []string{"active", "all"})
	if err := cmp.Or(scopeErr, filterErr, stateErr, includeErr); err != nil {
		return Page{}, err
	}
	if req.Limit < 0 || req.Offset < 0 {
		return Page{}, memex.Errorf(memex.CodeInvalid, "limit and offset cannot be negative").WithHint("leave them out for the first %d", DefaultListLimit)
	}
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return Page{}, err
	}
	now := ws.Now()
	all := include == "all" || state == memex.Rejected
	var entries []index.Entry
	for e := range snapshot.Entries() {
		if (all || e.Live(now)) && filter.Match(e) && (state == "" || ws.State(e) == state) {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, store.NewestFirst)
	page := entries[min(req.Offset, len(entries)):]
	page = page[:min(cmp.Or(req.Limit, DefaultListLimit), len(page))]
	return Page{Memories: ws.Views(page), Total: len(entries)}, nil
}
