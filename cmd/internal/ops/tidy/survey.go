package tidy

import (
	"cmp"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/internal/parallel"
	"github.com/open-memex/open-memex/memex"
)

// survey is one look at a store.
type survey struct {
	ws       *store.Workspace
	snapshot *index.Snapshot
	now      time.Time
	// entries are oldest first.
	entries []index.Entry
	census  *links.Census
	// statements are the memories whose texts are compared, oldest first.
	statements []statement
	// seen holds the pairs that are already reported, or that a person has
	// looked at and linked.
	seen   map[pair]bool
	linked map[memex.ID]bool
}

type statement struct {
	index.Entry
	text string
	// names is set if the memory makes one name stand for another in searches.
	names bool
	// repeats is set once another statement is found to stand for this one.
	repeats bool
}

type pair [2]memex.ID

func pairOf(a, b memex.ID) pair { return pair{min(a, b), max(a, b)} }

func newSurvey(ws *store.Workspace, scope memex.Scope) (*survey, error) {
	scope, err := ws.Access.Narrow(scope)
	if err != nil {
		return nil, err
	}
	// Links from the other scope count too.
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return nil, err
	}
	s := &survey{ws: ws, snapshot: snapshot, now: ws.Now(), census: links.NewCensus(ws.Now()), seen: map[pair]bool{}, linked: map[memex.ID]bool{}}
	for e := range snapshot.Entries() {
		s.census.Add(e)
		if scope.Covers(e.Location) && source.Of(e.Location).Writable {
			s.entries = append(s.entries, e)
		}
	}
	for _, edge := range s.census.Edges() {
		s.seen[pairOf(edge.From, edge.To)], s.linked[edge.From], s.linked[edge.To] = true, true, true
	}
	slices.SortFunc(s.entries, rules.OldestFirst)
	for _, e := range s.entries {
		if s.isStatement(e) {
			s.statements = append(s.statements, statement{Entry: e})
		}
	}
	s.readTexts()
	return s, nil
}

// isStatement leaves out events and digests, which record a moment: the same
// words on two days are two records. Slots keep their own order, and a
// deprecated memory has already been judged.
func (s *survey) isStatement(e index.Entry) bool {
	return e.Live(s.now) && e.Status == memex.Active && e.Slot == "" && e.Type != memex.TypeEvent && !e.IsDigest()
}

// readTexts drops a statement whose file has changed since the snapshot.
func (s *survey) readTexts() {
	parallel.For(len(s.statements), func(i int) {
		if f, err := s.ws.Read(s.statements[i].Entry); err == nil && f.Live(s.now) {
			s.statements[i].text, s.statements[i].names = f.Content, f.Alias != ""
		}
	})
	s.statements = slices.DeleteFunc(s.statements, func(st statement) bool { return st.text == "" })
}

// all returns every finding, in the order of Kinds. The order of the calls
// matters too: each leaves out what an earlier one has reported.
func (s *survey) all() []Finding {
	duplicates := s.duplicates()
	s.statements = slices.DeleteFunc(s.statements, func(st statement) bool { return st.repeats })
	return slices.Concat(
		s.slotConflicts(), s.declaredContradictions(), s.likelyContradictions(),
		duplicates, s.nearDuplicates(), s.expired(), s.unconfirmed())
}

// firstSight reports whether the pair is new, and notes it.
func (s *survey) firstSight(a, b memex.ID) bool {
	known := s.seen[pairOf(a, b)]
	s.seen[pairOf(a, b)] = true
	return !known
}

// worthier orders two memories that say the same: the one to keep comes first.
func (s *survey) worthier(a, b index.Entry) int {
	prefer := func(has func(index.Entry) bool) int {
		switch {
		case has(a) == has(b):
			return 0
		case has(a):
			return -1
		}
		return 1
	}
	return cmp.Or(
		prefer(shared),
		prefer(func(e index.Entry) bool { return view.State(s.ws, e).Reviewed() }),
		prefer(func(e index.Entry) bool { return e.ExpiresAt.IsZero() }),
		b.ExpiresAt.Compare(a.ExpiresAt),
		prefer(s.attached),
		prefer(func(e index.Entry) bool { return rules.Waiting(e, s.now) }),
		cmp.Compare(b.Importance, a.Importance),
		cmp.Compare(len(b.Tags), len(a.Tags)),
		rules.OldestFirst(a, b),
	)
}

func shared(e index.Entry) bool { return source.Of(e.Location).Shared }

// attached reports whether e has ties that a twin would not inherit.
func (s *survey) attached(e index.Entry) bool {
	return s.linked[e.ID] || len(e.AnchorPaths)+len(e.AppliesTo) > 0
}
