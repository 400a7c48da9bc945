package stats

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// isCounted leaves out what is only the record that a memory is gone.
func isCounted(e index.Entry) bool { return e.Slot != memex.SlotForgotten }

// Behind returns a test for the memories behind one of the counts, which is named
// as in "live" or "type:decision".
func Behind(ws *store.Workspace, count string) (func(index.Entry) bool, error) {
	chart, name, _ := strings.Cut(count, ":")
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return nil, err
	}
	now := ws.Now()
	doubts := sync.OnceValue(func() map[memex.ID]doubt.Level { return view.Doubts(ws, snapshot) })
	tagged := rules.Filter{Tags: []string{name}}
	tests := map[string]func(index.Entry) bool{
		"total":    func(index.Entry) bool { return true },
		"live":     func(e index.Entry) bool { return e.Live(now) },
		"stale":    func(e index.Entry) bool { return doubts()[e.ID] != "" },
		"slots":    index.Entry.IsSlot,
		"tag":      func(e index.Entry) bool { return e.Live(now) && tagged.Match(e) },
		"type":     func(e index.Entry) bool { return string(e.Type) == name },
		"status":   func(e index.Entry) bool { return string(e.Status) == name },
		"source":   func(e index.Entry) bool { return string(e.Source) == name },
		"location": func(e index.Entry) bool { return string(source.Of(e.Location).Name) == name },
		"week":     func(e index.Entry) bool { return mondayOf(e.CreatedAt).Format(time.DateOnly) == name },
		"state": func(e index.Entry) bool {
			return !source.Of(e.Location).Personal && string(view.State(ws, e)) == name
		},
	}
	chart, err = memex.Choose("count", chart, slices.Sorted(maps.Keys(tests)))
	test := tests[chart]
	return func(e index.Entry) bool { return isCounted(e) && test(e) }, err
}
