package submit

import (
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// replacedBy returns the ids that m supersedes.
func replacedBy(m memex.Memory) []memex.ID {
	return store.Replaced(index.Entry{Supersedes: m.Supersedes, Links: m.Links})
}

// retire marks old as superseded by successor, and reports whether that changed it.
func retire(old *memex.Memory, successor memex.ID) (bool, error) {
	switch {
	case old.Status == memex.Superseded && old.SupersededBy != "" && old.SupersededBy != successor:
		return false, memex.Errorf(memex.CodeState, "%s would replace %s, which %s has already superseded", successor, old.ID, old.SupersededBy).
			WithHint("forget %s, and supersede %s instead", successor, old.SupersededBy)
	case old.Status != memex.Active && old.Status != memex.Deprecated:
		return false, nil
	}
	old.Status, old.SupersededBy = memex.Superseded, successor
	return true, nil
}

// reinstate undoes retire.
func reinstate(old *memex.Memory, successor memex.ID) (bool, error) {
	if old.Status != memex.Superseded || old.SupersededBy != successor {
		return false, nil
	}
	old.Status, old.SupersededBy = memex.Active, ""
	return true, nil
}
