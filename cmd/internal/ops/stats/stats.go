// Package stats counts the memories of a store.
package stats

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// How much a Stats lists.
const (
	topTags             = 12
	recentWeeks         = 12
	recentConversations = 3
	oldestUnseen        = 5
	gistBytes           = 70
)

// Request selects the scope to count; it is both unless given.
type Request struct {
	Scope string `only:"cli" choices:"$scopes" default:"both"`
}

var Op = ops.Op[Request, Stats]{
	Run: Collect, Command: "stats", Tool: "memory_stats", Set: ops.Brain, Route: "GET /api/stats",
	Summary:  "Count the memories, and say what waits and what agents were shown",
	Examples: []string{"open-memex stats", "open-memex stats --scope project --json"},
	ForAgent: "Count the memories by location, type and review state, and say what waits for a person.",
}

// Stats describes a store. Each By map divides Total, but for ByReviewState,
// which divides the project's memories: personal ones are not reviewed.
type Stats struct {
	Total         int                       `json:"total"`
	Live          int                       `json:"live"`
	ByLocation    map[memex.Location]int    `json:"by_location"`
	ByType        map[memex.Type]int        `json:"by_type"`
	ByStatus      map[memex.Status]int      `json:"by_status"`
	ByReviewState map[memex.ReviewState]int `json:"by_review_state"`
	ByImportance  map[int]int               `json:"by_importance"`
	BySource      map[memex.Source]int      `json:"by_source"`

	// Stale counts live memories in doubt, and Expired those that only their expiry keeps from being live.
	Stale   int `json:"stale"`
	Expired int `json:"expired"`
	// Slots counts fact slots, and Conflicted those with rival values.
	Slots      int `json:"slots"`
	Conflicted int `json:"conflicted"`
	// Linked counts memories at either end of one of the Links, and
	// Contradicted live ones that another live one contradicts.
	Linked       int `json:"linked"`
	Links        int `json:"links"`
	Contradicted int `json:"contradicted"`

	Waiting []Task `json:"waiting"`
	// Tags are the commonest on live memories.
	Tags []Count[string] `json:"tags"`
	// Weeks count what was created in each recent week, named by its Monday, oldest first.
	Weeks []Count[string] `json:"weeks"`

	Delivery *Delivery `json:"delivery,omitempty"`
}

// Count is one bar of a chart.
type Count[K cmp.Ordered] struct {
	Name  K   `json:"name"`
	Count int `json:"count"`
}

// rank returns counts, the largest first.
func rank[K cmp.Ordered](counts map[K]int) []Count[K] {
	ranked := make([]Count[K], 0, len(counts))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		ranked = append(ranked, Count[K]{name, counts[name]})
	}
	slices.SortStableFunc(ranked, func(a, b Count[K]) int { return cmp.Compare(b.Count, a.Count) })
	return ranked
}

// Task is something that waits for a person.
type Task struct {
	What    string `json:"what"`
	Count   int    `json:"count"`
	Command string `json:"command"`
}

// Collect counts from the index. It opens only the files that may be stale.
func Collect(_ context.Context, ws *store.Workspace, req Request) (Stats, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Stats{}, err
	}
	snapshot, err := ws.Snapshot(scope)
	if err != nil {
		return Stats{}, err
	}
	t := newTally(ws.Now())
	for e := range snapshot.Entries() {
		t.add(ws, e)
	}
	t.countLinks()
	t.Stale = len(view.Doubts(ws, snapshot))
	t.Delivery = Delivered(ws, snapshot, Extent{
		Recent: view.Window{Size: recentConversations}, Unseen: view.Window{Size: oldestUnseen}, GistBytes: gistBytes,
	})
	t.Tags = rank(t.tags)[:min(topTags, len(t.tags))]
	t.Waiting = slices.DeleteFunc([]Task{
		{"drafts to submit", t.drafts, "open-memex sync-status"},
		{"captures to share or drop", t.captures, "open-memex review"},
		{"proposals to review", t.proposals, "open-memex list --state proposed"},
		{"stale memories to check", t.Stale, "open-memex stale list"},
		{"fact conflicts to settle", t.Conflicted, "open-memex tidy"},
		{"contradicted memories to settle", t.Contradicted, "open-memex tidy"},
		{"unreadable files to repair", unreadable(snapshot), "open-memex check"},
	}, func(task Task) bool { return task.Count == 0 })
	return t.Stats, nil
}

type tally struct {
	Stats
	now, firstWeek              time.Time
	drafts, captures, proposals int
	tags                        map[string]int
	census                      *links.Census
}

const week = 7 * 24 * time.Hour

// mondayOf works since the zero time is a Monday.
func mondayOf(t time.Time) time.Time { return t.UTC().Truncate(week) }

func newTally(now time.Time) *tally {
	t := &tally{now: now, firstWeek: mondayOf(now).Add(-(recentWeeks - 1) * week), tags: map[string]int{}, census: links.NewCensus(now)}
	t.Stats = Stats{
		ByLocation: map[memex.Location]int{}, ByType: map[memex.Type]int{}, ByStatus: map[memex.Status]int{},
		ByReviewState: map[memex.ReviewState]int{}, ByImportance: map[int]int{}, BySource: map[memex.Source]int{},
	}
	for i := range time.Duration(recentWeeks) {
		t.Weeks = append(t.Weeks, Count[string]{Name: t.firstWeek.Add(i * week).Format(time.DateOnly)})
	}
	return t
}

func (t *tally) add(ws *store.Workspace, e index.Entry) {
	if !isCounted(e) {
		return
	}
	t.census.Add(e)
	t.Total++
	t.ByLocation[source.Of(e.Location).Name]++
	t.ByType[e.Type]++
	t.ByStatus[e.Status]++
	t.ByImportance[e.Importance]++
	t.BySource[e.Source]++
	state := view.State(ws, e)
	if !source.Of(e.Location).Personal {
		t.ByReviewState[state]++
	}
	if age := e.CreatedAt.Sub(t.firstWeek); age >= 0 && age < recentWeeks*week {
		t.Weeks[age/week].Count++
	}
	live := e.Live(t.now)
	t.Slots += one(e.IsSlot())
	t.Conflicted += one(view.InConflict(ws, e))
	t.Expired += one(e.Standing && !live)
	if !live {
		return
	}
	t.Live++
	t.captures += one(rules.Offered(e, t.now) && !rules.Waiting(e, t.now))
	t.drafts += one(rules.Waiting(e, t.now))
	t.proposals += one(source.Of(e.Location).Tracked && state == memex.Proposed)
	for _, tag := range rules.TagKeys(e.Tags) {
		t.tags[tag]++
	}
}

func (t *tally) countLinks() {
	linked, contradicted := map[memex.ID]bool{}, map[memex.ID]bool{}
	for _, edge := range t.census.Edges() {
		t.Links++
		linked[edge.From], linked[edge.To] = true, true
		if t.census.Disputes(edge) {
			contradicted[edge.From], contradicted[edge.To] = true, true
		}
	}
	t.Linked, t.Contradicted = len(linked), len(contradicted)
}

func unreadable(snapshot *index.Snapshot) (n int) {
	for _, p := range snapshot.Problems() {
		n += one(p.Severity == memex.SeverityError)
	}
	return n
}

func one(applies bool) int {
	if applies {
		return 1
	}
	return 0
}
