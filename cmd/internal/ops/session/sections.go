package session

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// The parts of a brief, in its order.
const (
	aboutFiles = iota
	aboutUser
	reviewed
	unreviewed
	aboutBranch
	placed
	// excluded is for other files than those at hand, and is never shown.
	excluded
	lastSession
	sectionCount
)

// sections are the live memories, sorted into the parts of a brief.
type sections struct {
	all [sectionCount]*section
	// live leaves out digests; waiting counts drafts.
	live, waiting int
	tags          map[string]int
}

type section struct {
	heading string
	// mixed is set if the heading does not say how far the entries are reviewed.
	mixed bool
	// share of the budget is the section's before any other may use it.
	share float64
	// candidates are not yet opened; the best is first.
	candidates []candidate
	opened     []item
	begun      bool
	loaded     func(memex.Memory) bool
}

// candidate is the little of an entry that is worth sorting ten thousand of.
type candidate struct {
	id        memex.ID
	location  memex.Location
	name      string
	weight    float64
	created   int64
	important bool
}

type item struct {
	memory view.Memory
	line   string
	taken  bool
}

func sortIntoSections(ws *store.Workspace, o occasion) (*sections, error) {
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return nil, err
	}
	table, err := ws.Table()
	if err != nil {
		return nil, err
	}
	s := &sections{tags: map[string]int{}, all: [sectionCount]*section{
		aboutFiles:  {heading: "About the files at hand:\n", share: 1, mixed: true},
		aboutUser:   {heading: "About the user:\n", share: 0.25},
		reviewed:    {heading: "Reviewed by the team:\n", share: 0.3},
		unreviewed:  {heading: "Not reviewed:\n", share: 0.15},
		aboutBranch: {heading: "About the files that this branch changes:\n", share: 0.1, mixed: true},
		placed:      {heading: "About other files:\n", mixed: true},
		excluded:    {},
		lastSession: {heading: "The last conversation here:\n", share: 0.2},
	}}
	sorter := sorter{ws: ws, occasion: o, table: table, branchFiles: sync.OnceValue(ws.BranchFiles)}
	tag, now := journal.TreeTag(ws.Project.Root), ws.Now()
	for e := range snapshot.Entries() {
		if !e.Live(now) || e.IsDigest() && !slices.Contains(e.Tags, tag) {
			continue
		}
		part, weight := sorter.place(e)
		one := candidate{e.ID, e.Location, e.Name, weight, e.CreatedAt.Unix(), isImportant(e)}
		s.all[part].candidates = append(s.all[part].candidates, one)
		s.count(e, now)
	}
	for _, one := range s.all {
		slices.SortFunc(one.candidates, bestFirst)
		one.loaded = o.loaded
	}
	s.all[excluded].keep(0)
	s.all[lastSession].keep(1)
	if o.unasked {
		s.leaveToLater()
	}
	if o.subagent {
		s.all[lastSession].keep(0)
		s.waiting = 0
	}
	return s, nil
}

func (s *sections) count(e index.Entry, now time.Time) {
	if e.IsDigest() {
		return
	}
	s.live++
	if rules.Waiting(e, now) {
		s.waiting++
	}
	for _, tag := range e.Tags {
		s.tags[strings.ToLower(tag)]++
	}
}

func (s *section) keep(n int) { s.candidates = s.candidates[:min(n, len(s.candidates))] }

// leaveToLater drops what a prompt or a tool call would bring when it is needed.
// A few ordinary memories cost little; of many, any few would be the wrong ones.
func (s *sections) leaveToLater() {
	const few, newest, forBranch = 12, 3, 5
	s.all[placed].keep(0)
	s.all[aboutBranch].keep(forBranch)
	for part, spared := range map[int]int{reviewed: 0, unreviewed: newest} {
		one := s.all[part]
		ordinary := slices.DeleteFunc(slices.Clone(one.candidates), func(c candidate) bool { return c.important })
		if len(ordinary) > few {
			important := slices.DeleteFunc(one.candidates, func(c candidate) bool { return !c.important })
			one.candidates = slices.Concat(important, ordinary[:spared])
		}
	}
}

// topics returns a line of the commonest tags among the memories that are not shown.
func (s *sections) topics(shown []view.Memory) string {
	const most = 10
	for _, v := range shown {
		for _, tag := range v.Tags {
			s.tags[strings.ToLower(tag)]--
		}
	}
	maps.DeleteFunc(s.tags, func(_ string, count int) bool { return count < 1 })
	tags := slices.Sorted(maps.Keys(s.tags))
	if len(tags) == 0 {
		return ""
	}
	slices.SortStableFunc(tags, func(a, b string) int { return cmp.Compare(s.tags[b], s.tags[a]) })
	return "More is known on: " + modeltext.Gist(strings.Join(tags[:min(most, len(tags))], ", "), modeltext.GistBytes) + "\n"
}

func bestFirst(a, b candidate) int {
	switch {
	case a.weight != b.weight:
		return cmp.Compare(b.weight, a.weight)
	case a.created != b.created:
		return cmp.Compare(b.created, a.created)
	}
	return cmp.Compare(b.id, a.id)
}
