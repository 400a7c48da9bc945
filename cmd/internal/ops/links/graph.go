package links

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// The bounds of a graph: how many links it follows, and how many memories it holds.
const (
	DefaultDepth = 2
	MaxDepth     = 4
	DefaultLimit = 100
	MaxLimit     = 1000
)

// GraphRequest selects a part of the graph. Zero values mean the defaults.
type GraphRequest struct {
	ID     string     `arg:"[ID]" required:""`
	Depth  *int       `help:"follow up to <N> links, at most 4" default:"2" agent:"Default 2, at most 4"`
	Limit  int        `only:"cli" help:"show up to <N> memories, at most 1000" default:"100"`
	Format ops.Format `only:"cli" choices:"text mermaid dot" default:"text"`
}

var GraphOp = ops.Op[GraphRequest, Result]{
	Run: Graph, Command: "graph", Tool: "memory_graph", Set: ops.Brain,
	Summary:  "Show the memories linked to one, in both directions",
	About:    "Without an id it shows the whole store's links, from the best-connected memories outward.",
	Examples: []string{"open-memex graph 6YF1KS --depth 3", "open-memex graph --format dot | dot -Tsvg > memories.svg"},
	ForAgent: "Show the memories linked to one, in both directions, as a tree.",
}

// Edge reads as a sentence: From supports To.
type Edge struct {
	From memex.ID       `json:"from"`
	Type memex.LinkType `json:"type"`
	To   memex.ID       `json:"to"`
}

// Node is a memory in a graph, live or not.
type Node struct {
	view.Memory
	// Depth counts the links from the start.
	Depth int `json:"depth"`
}

// Result is some memories, nearest first, and every link among them. Links to
// a memory that is gone, or that the request may not see, are left out.
type Result struct {
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	// Truncated is set if the limit left memories out.
	Truncated bool `json:"truncated"`
}

// Graph follows links in both directions. It reads only the files that it returns.
func Graph(_ context.Context, ws *store.Workspace, req GraphRequest) (Result, error) {
	depth, limit := *cmp.Or(req.Depth, new(DefaultDepth)), cmp.Or(req.Limit, DefaultLimit)
	if err := cmp.Or(checkRange("depth", depth, 0, MaxDepth), checkRange("limit", limit, 1, MaxLimit)); err != nil {
		return Result{}, err
	}
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return Result{}, err
	}
	w := walk{snapshot: snapshot, limit: limit, depths: map[memex.ID]int{}}
	if req.ID == "" {
		for _, id := range hubs(snapshot, ws.Now()) {
			hub, _ := snapshot.Entry(id) // hubs came from it
			w.from(hub, limit)
			if w.truncated {
				break
			}
		}
	} else {
		start, err := ws.FindAnywhere(req.ID)
		if err != nil {
			return Result{}, err
		}
		w.from(index.EntryOf(start), depth)
	}
	return w.result(ws), nil
}

func checkRange(what string, n, least, most int) error {
	if n < least || n > most {
		return memex.Errorf(memex.CodeLimit, "the %s %d is out of range", what, n).WithHint("use %d to %d", least, most)
	}
	return nil
}

// walk is a breadth-first search that meets each memory once, so cycles end.
type walk struct {
	snapshot  *index.Snapshot
	limit     int
	entries   []index.Entry
	depths    map[memex.ID]int
	truncated bool
}

func (w *walk) from(start index.Entry, depth int) {
	next := len(w.entries)
	w.visit(start, 0)
	for ; next < len(w.entries) && !w.truncated; next++ {
		if e := w.entries[next]; w.depths[e.ID] < depth {
			for _, neighbour := range neighbours(w.snapshot, e) {
				w.visit(neighbour, w.depths[e.ID]+1)
			}
		}
	}
}

func (w *walk) visit(e index.Entry, depth int) {
	if _, seen := w.depths[e.ID]; seen {
		return
	}
	w.truncated = len(w.entries) == w.limit
	if !w.truncated {
		w.entries = append(w.entries, e)
		w.depths[e.ID] = depth
	}
}

func (w *walk) result(ws *store.Workspace) Result {
	r := Result{Nodes: []Node{}, Truncated: w.truncated}
	for _, v := range view.All(ws, w.entries) {
		r.Nodes = append(r.Nodes, Node{v, w.depths[v.ID]})
	}
	for _, e := range w.entries {
		r.Edges = append(r.Edges, edgesOf(e)...)
	}
	return r.Nearest(len(r.Nodes))
}

// Nearest returns the first n memories of r, and the links among them.
func (r Result) Nearest(n int) Result {
	part := Result{Nodes: r.Nodes[:n], Edges: []Edge{}, Truncated: r.Truncated || n < len(r.Nodes)}
	shown := map[memex.ID]bool{}
	for _, node := range part.Nodes {
		shown[node.ID] = true
	}
	for _, edge := range r.Edges {
		if shown[edge.From] && shown[edge.To] {
			part.Edges = append(part.Edges, edge)
		}
	}
	return part
}

// neighbours returns the memories that e links to, and then those that link to it.
func neighbours(snapshot *index.Snapshot, e index.Entry) []index.Entry {
	var linked []index.Entry
	for _, edge := range edgesOf(e) {
		if other, ok := snapshot.Entry(edge.To); ok {
			linked = append(linked, other)
		}
	}
	referrers := slices.Clone(snapshot.Referrers(e.ID))
	slices.SortFunc(referrers, rules.NewestFirst)
	return append(linked, referrers...)
}

// edgesOf returns the links in e's own file. Its supersedes key counts as one.
func edgesOf(e index.Entry) []Edge {
	var edges []Edge
	for _, link := range e.Links {
		edges = append(edges, Edge{e.ID, link.Type, link.To})
	}
	if replaced := (Edge{e.ID, memex.LinkSupersedes, e.Supersedes}); e.Supersedes != "" && !slices.Contains(edges, replaced) {
		edges = append(edges, replaced)
	}
	return edges
}

// hubs returns the linked memories, those with the most links first.
func hubs(snapshot *index.Snapshot, now time.Time) []memex.ID {
	census := NewCensus(now)
	for e := range snapshot.Entries() {
		census.Add(e)
	}
	degree := map[memex.ID]int{}
	for _, edge := range census.Edges() {
		degree[edge.From]++
		degree[edge.To]++
	}
	return slices.SortedFunc(maps.Keys(degree), func(a, b memex.ID) int {
		return cmp.Or(cmp.Compare(degree[b], degree[a]), cmp.Compare(b, a))
	})
}
