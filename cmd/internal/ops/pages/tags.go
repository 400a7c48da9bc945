package pages

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

// TagsRequest is a part of a tag.
type TagsRequest struct {
	Part string `only:"web"`
}

// Tags are those of live memories, the commonest first.
type Tags struct {
	Tags []string `json:"tags"`
}

var TagsOp = ops.Op[TagsRequest, Tags]{Run: SuggestTags, Route: "GET /api/tags"}

// SuggestTags returns a few tags that hold the part.
func SuggestTags(_ context.Context, ws *store.Workspace, req TagsRequest) (Tags, error) {
	const few = 8
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return Tags{}, err
	}
	part := strings.Join(rules.TagKeys([]string{req.Part}), "")
	counts := map[string]int{}
	for e := range snapshot.Entries() {
		for _, tag := range rules.TagKeys(e.Tags) {
			if e.Live(ws.Now()) && strings.Contains(tag, part) {
				counts[tag]++
			}
		}
	}
	tags := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	return Tags{view.Within(view.Window{Size: few}, tags)}, nil
}
