package session

import (
	"cmp"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/journal"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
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
	lastSession
	sectionCount
)

// sections are the live memories, sorted into the parts of a brief.
type sections struct {
	all [sectionCount]*section
	// live leaves out digests; waiting counts drafts.
	live, waiting int
}

type section struct {
	heading string
	// share of the budget is the section's before any other may use it.
	share float64
	// candidates are not yet opened; the best is first.
	candidates []candidate
	opened     []item
	begun      bool
}

// candidate is the little of an entry that is worth sorting ten thousand of.
type candidate struct {
	id       memex.ID
	location memex.Location
	name     string
	weight   float64
	created  int64
}

type item struct {
	memory view.Memory
	line   string
	taken  bool
}

func sortIntoSections(ws *store.Workspace, files []string) (*sections, error) {
	snapshot, err := ws.Snapshot(memex.Both)
	if err != nil {
		return nil, err
	}
	s := &sections{all: [sectionCount]*section{
		aboutFiles:  {heading: "About the files at hand:\n", share: 1},
		aboutUser:   {heading: "About the user:\n", share: 0.25},
		reviewed:    {heading: "Reviewed by the team:\n", share: 0.35},
		unreviewed:  {heading: "Not reviewed, newest first:\n", share: 0.2},
		lastSession: {heading: "The last session here:\n", share: 0.2},
	}}
	paths, tag, now := ws.FromTop(files), journal.TreeTag(ws.Project.Root), ws.Now()
	for e := range snapshot.Entries() {
		if !e.Live(now) || e.IsDigest() && !slices.Contains(e.Tags, tag) {
			continue
		}
		part, weight := place(ws, e, paths)
		s.all[part].candidates = append(s.all[part].candidates, candidate{e.ID, e.Location, e.Name, weight, e.CreatedAt.Unix()})
		if part != lastSession {
			s.live++
		}
		if rules.Waiting(e, now) {
			s.waiting++
		}
	}
	for _, one := range s.all {
		slices.SortFunc(one.candidates, bestFirst)
	}
	digests := &s.all[lastSession].candidates
	*digests = (*digests)[:min(1, len(*digests))]
	return s, nil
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

// place returns the part of the brief that e belongs to, and its weight there.
func place(ws *store.Workspace, e index.Entry, paths []string) (part int, weight float64) {
	switch state := view.State(ws, e); {
	case e.IsDigest():
		return lastSession, float64(e.UpdatedAt.UnixMilli())
	case e.Slot != "": // before any personal memory
		part, weight = aboutUser, memex.MaxImportance+view.Salience(ws, e)
	case source.Of(e.Location).Personal:
		part, weight = aboutUser, view.Salience(ws, e)
	case state == memex.Published: // what the team agreed does not fade
		part, weight = reviewed, float64(e.Importance)
	case state == memex.Approved:
		part, weight = reviewed, view.Salience(ws, e)
	default:
		part = unreviewed
	}
	if e.Status == memex.Deprecated {
		weight = -1
	}
	if len(paths) > 0 && rules.About(ws.Followed(e), paths) {
		part = aboutFiles
	}
	return part, weight
}
