package importexport

import (
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// known tells an import what is here already. For records with ids the names
// of the files are enough, so it builds no index.
type known struct {
	ws      *store.Workspace
	earlier *earlier
	before  map[memex.ID]*store.Source
	// added has a hash of the text of each memory that this import brings.
	added     map[memex.ID]string
	snapshots map[memex.Scope]*index.Snapshot
}

func newKnown(ws *store.Workspace, e *earlier) (*known, error) {
	k := &known{
		ws: ws, earlier: e,
		before: map[memex.ID]*store.Source{}, added: map[memex.ID]string{}, snapshots: map[memex.Scope]*index.Snapshot{},
	}
	sources, err := ws.Searched(memex.Both)
	if err != nil {
		return nil, err
	}
	for _, s := range slices.Backward(sources) { // of two with one id, the first counts
		if s.Foreign {
			continue
		}
		ids, err := s.IDs()
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			k.before[id] = &s
		}
	}
	return k, nil
}

func (k *known) add(a arrival) { k.added[a.Memory.ID] = memex.ContentHash(a.masked) }

// has reports whether a is here, and why that may not be what the user expects.
func (k *known) has(a arrival) (here bool, doubt error) {
	id := a.Memory.ID
	// A derived id is taken only by the same text, or by what that was edited into.
	quiet := a.derived && a.Memory.Fact == nil
	if hash, ok := k.added[id]; ok {
		if !quiet && hash != memex.ContentHash(a.masked) {
			doubt = memex.Errorf(memex.CodeConflict, "an earlier record has the id %s and another text, so this one is left out", id).
				WithHint("give it an id of its own, or none")
		}
		return true, doubt
	}
	if dir := k.before[id]; dir != nil {
		if !quiet {
			doubt = differs(*dir, a)
		}
		return true, doubt
	}
	if !quiet {
		return false, nil
	}
	// One snapshot serves the whole import: what it adds meanwhile is in k.added.
	scope := a.at.Scope()
	if k.snapshots[scope] == nil {
		if k.snapshots[scope], doubt = k.ws.Snapshot(scope); doubt != nil {
			return false, doubt
		}
	}
	// A rule for every file covers the same one for some, unless its own page has narrowed it.
	covers := func(e index.Entry) bool {
		return slices.Equal(e.AppliesTo, a.Memory.AppliesTo) || len(e.AppliesTo) == 0 && !k.earlier.isFrom(e.ID, a.Path)
	}
	_, everywhere := k.added[derivedID(scope, a.masked, nil)]
	return everywhere || slices.ContainsFunc(k.snapshots[scope].Equal(a.masked), covers), nil
}

// differs says how the memory in dir with a's id is not a. A machine never
// chooses between two meanings, so the one that is here stays.
func differs(dir store.Source, a arrival) error {
	id := a.Memory.ID
	f, err := dir.Read(id)
	switch {
	case err != nil:
		return err
	case f.Fact != nil && f.Content != a.masked:
		return memex.Errorf(memex.CodeConflict, "the fact slot %s is here with another value, which stays", id).
			WithHint("change it with `open-memex fact`")
	case f.Content != a.masked:
		return memex.Errorf(memex.CodeConflict, "%s is here with another text, which stays", id).
			WithHint("compare with `open-memex get %s`; without its id the record comes in as a new memory", id)
	case dir.Name.Scope() != a.at.Scope():
		return memex.Errorf(memex.CodeConflict, "%s is here already, as a %s memory", id, dir.Name.Scope()).
			WithHint("without its id the record comes in as a new memory")
	case a.Memory.ReviewState != memex.Draft && f.ReviewState == memex.Draft:
		return memex.Errorf(memex.CodeConflict, "%s is here already as a draft, and stays one", id).
			WithHint("`open-memex forget %s`, then import again", id)
	}
	return nil
}
