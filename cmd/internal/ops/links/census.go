package links

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Census gathers the links of a whole store during the caller's one pass over
// its entries, which costs far less than looking each target up.
type Census struct {
	now   time.Time
	live  map[memex.ID]bool
	edges []Edge
}

// NewCensus returns an empty census; now decides what is live.
func NewCensus(now time.Time) *Census { return &Census{now: now, live: map[memex.ID]bool{}} }

// Add notes a memory and the links in its file.
func (c *Census) Add(e index.Entry) {
	c.live[e.ID] = e.Live(c.now)
	c.edges = append(c.edges, edgesOf(e)...)
}

// Edges returns every link between two memories that were added.
func (c *Census) Edges() []Edge {
	return slices.DeleteFunc(slices.Clone(c.edges), func(edge Edge) bool {
		_, known := c.live[edge.To]
		return !known
	})
}

// Disputes reports whether edge is a contradiction between two live memories.
func (c *Census) Disputes(edge Edge) bool {
	return edge.Type == memex.LinkContradicts && c.live[edge.From] && c.live[edge.To]
}
