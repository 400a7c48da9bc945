package memories

import (
	"cmp"
	"context"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// DefaultListLimit is the size of a page unless the request sets one.
const DefaultListLimit = 20

// ListRequest selects a page of memories. The zero value is the newest live
// ones of the project.
type ListRequest struct {
	Type    string   `help:"only memories of this <TYPE>" complete:"$types"`
	Tags    []string `only:"cli" help:"only memories with all these <TAGS> (a,b)" flag:"tag tags"`
	Files   []string `only:"cli" help:"only memories that are anchored to <PATH> or apply to it" flag:"file" repeat:""`
	Scope   string   `choices:"$scopes" default:"project"`
	State   string   `only:"cli" help:"only memories in this review <STATE>" choices:"$states"`
	Include string   `help:"<WHICH>: active, or all to add retired, expired and rejected ones" choices:"active all" default:"active" agent:"all adds retired ones"`
	Limit   int      `help:"show at most <N>" default:"20"`
	Offset  int      `help:"skip the first <N>" default:"0" agent:""`
	// Only, if set, narrows the list further.
	Only func(index.Entry) bool
}

var ListOp = ops.Op[ListRequest, Page]{
	Run: List, Command: "list", Aliases: []string{"ls"}, Tool: "memory_list", Set: ops.Core,
	Summary:  "List memories, newest first",
	Examples: []string{"open-memex list --type decision", "open-memex list --scope both --include all --offset 20"},
	ForAgent: "List memories, newest first.",
}

// Page is a part of a list, newest first.
type Page struct {
	Memories []view.Memory `json:"memories"`
	Total    int           `json:"total"`
}

// List reads only the files of the page that it returns.
func List(_ context.Context, ws *store.Workspace, req ListRequest) (Page, error) {
	scope, scopeErr := ws.Access.Select(req.Scope, memex.Project)
	filter, filterErr := view.Filter(ws, req.Type, req.Tags)
	state, stateErr := rules.Optional("review state", req.State, memex.ReviewStates())
	include, includeErr := rules.Optional("include", req.Include, []string{"active", "all"})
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
	if scope.Covers(memex.InOutbox) {
		ws.Report(ws.StrayDrafts()...)
	}
	now := ws.Now()
	all := include == "all" || state == memex.Rejected
	paths := ws.FromTop(req.Files)
	var entries []index.Entry
	for e := range snapshot.Entries() {
		if len(paths) > 0 && !rules.About(ws.Followed(e), paths) {
			continue
		}
		if req.Only != nil && !req.Only(e) {
			continue
		}
		if (all || e.Live(now)) && filter.Match(e) && (state == "" || view.State(ws, e) == state) {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, rules.NewestFirst)
	page := view.Within(view.Window{Offset: req.Offset, Size: cmp.Or(req.Limit, DefaultListLimit)}, entries)
	return Page{Memories: view.All(ws, page), Total: len(entries)}, nil
}
