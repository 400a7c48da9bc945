// Package sync exchanges memories with git remotes: the project's by pull
// and push, and the personal store with a remote of the user's own by sync.
package sync

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// DefaultTimeout bounds each exchange with a remote.
const DefaultTimeout = 30 * time.Second

// News says what an exchange did to the memories on one side.
type News struct {
	Arrived []Item `json:"arrived"`
	Changed []Item `json:"changed"`
	Gone    []Item `json:"gone"`
}

// Item is a memory in the News. Only ID is set if its file cannot be read.
type Item struct {
	ID      memex.ID   `json:"id"`
	Type    memex.Type `json:"type,omitempty"`
	Content string     `json:"content,omitempty"`
}

func noNews() News { return News{Arrived: []Item{}, Changed: []Item{}, Gone: []Item{}} }

// Len counts the memories in n.
func (n News) Len() int { return len(n.Arrived) + len(n.Changed) + len(n.Gone) }

// add notes that a memory went from before to after; nil is no file.
func (n *News) add(id memex.ID, before, after *memex.Memory) {
	list, m := &n.Changed, cmp.Or(after, before)
	if before == nil {
		list = &n.Arrived
	} else if after == nil {
		list = &n.Gone
	}
	i, _ := slices.BinarySearchFunc(*list, id, func(item Item, id memex.ID) int { return cmp.Compare(item.ID, id) })
	*list = slices.Insert(*list, i, Item{ID: id, Type: m.Type, Content: m.Content})
}

// newsBetween compares a folder of memories at two commits.
func newsBetween(ctx context.Context, repo gitsync.Repo, dir string, from, to gitsync.Hash) (News, error) {
	before, err := filesAt(ctx, repo, from, dir)
	if err != nil {
		return News{}, err
	}
	after, err := filesAt(ctx, repo, to, dir)
	if err != nil {
		return News{}, err
	}
	read := func(files files, id memex.ID) *memex.Memory {
		m, err := files.memory(id)
		if err != nil {
			return &memex.Memory{}
		}
		return m
	}
	news := noNews()
	for _, id := range before.differing(after) {
		news.add(id, read(before, id), read(after, id))
	}
	return news, nil
}
