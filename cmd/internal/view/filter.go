package view

import (
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Filter reads a type and tags as typed. Files can bring types of their own, so one that a memory has is good too.
func Filter(ws *store.Workspace, typ string, tags []string) (rules.Filter, error) {
	filter := rules.Filter{Type: memex.Type(typ), Tags: rules.Tags(tags)}
	if typ == "" || slices.Contains(memex.Types(), filter.Type) {
		return filter, nil
	}
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return filter, err
	}
	for e := range snapshot.Entries() {
		if e.Type == filter.Type {
			return filter, nil
		}
	}
	filter.Type, err = memex.Choose("type", typ, memex.Types())
	return filter, err
}

// Window is the part of a long list that is asked for.
type Window struct{ Offset, Size int }

// Within returns the items in the window, and never nil.
func Within[T any](w Window, items []T) []T {
	items = items[min(max(w.Offset, 0), len(items)):]
	return List(items[:min(w.Size, len(items))])
}
