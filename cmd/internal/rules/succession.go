package rules

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Replaced returns the ids that e supersedes, by its key and by its links.
func Replaced(e index.Entry) []memex.ID {
	var ids []memex.ID
	if e.Supersedes != "" {
		ids = append(ids, e.Supersedes)
	}
	for _, link := range e.Links {
		if link.Type == memex.LinkSupersedes && link.To != e.Supersedes {
			ids = append(ids, link.To)
		}
	}
	return ids
}

// ReplacedBy is Replaced for a memory.
func ReplacedBy(m memex.Memory) []memex.ID {
	return Replaced(index.Entry{Supersedes: m.Supersedes, Links: m.Links})
}

// Successors returns the live memories among old's referrers that claim to supersede it.
func Successors(old index.Entry, referrers []index.Entry, now time.Time) []index.Entry {
	return slices.DeleteFunc(slices.Clone(referrers), func(e index.Entry) bool {
		return e.Location.Scope() != old.Location.Scope() || !e.Live(now) || !slices.Contains(Replaced(e), old.ID)
	})
}

// PendingSuccessor returns the first of the Successors, while old is not yet retired.
func PendingSuccessor(old index.Entry, referrers []index.Entry, now time.Time) (index.Entry, bool) {
	successors := Successors(old, referrers, now)
	if old.Status != memex.Active || len(successors) == 0 {
		return index.Entry{}, false
	}
	return successors[0], true
}

// CheckReplaceable reports why old cannot be given a successor.
func CheckReplaceable(old memex.File, referrers []index.Entry, now time.Time) error {
	switch pending, isPending := PendingSuccessor(index.EntryOf(old), referrers, now); {
	case old.Fact != nil:
		return RefuseSlot(old.Memory)
	case old.Status == memex.Superseded && old.SupersededBy != "":
		return memex.Errorf(memex.CodeState, "%s is already superseded by %s", old.ID, old.SupersededBy).
			WithHint("supersede %s instead", old.SupersededBy)
	case old.Status != memex.Active:
		return memex.Errorf(memex.CodeState, "%s is %s, and only an active memory can be superseded", old.ID, old.Status).
			WithHint("save the new text with `open-memex add`")
	case isPending:
		return memex.Errorf(memex.CodeState, "%s already has a replacement pending, %s", old.ID, pending.ID).
			WithHint("supersede or forget %s instead", pending.ID)
	}
	return nil
}

// Deferred reports whether a memory stays live until its successor is submitted.
// A private successor cannot hide a team's rule.
func Deferred(old, successor memex.Location) bool {
	return source.Of(old).Shared && !source.Of(successor).Shared
}

// wasDeprecated is a key in the file, since it may be a teammate who turns the successor down.
var wasDeprecated = memex.Extra{Key: "status_before", Value: string(memex.Deprecated) + "\n"}

// Retire marks old as superseded by successor, and reports whether that changed it.
func Retire(old *memex.Memory, successor memex.ID) (bool, error) {
	switch {
	case old.Status == memex.Superseded && old.SupersededBy != "" && old.SupersededBy != successor:
		return false, memex.Errorf(memex.CodeState, "%s would replace %s, which %s has already superseded", successor, old.ID, old.SupersededBy).
			WithHint("forget %s, and supersede %s instead", successor, old.SupersededBy)
	case old.Status == memex.Deprecated:
		release(old)
		old.Extras = append(old.Extras, wasDeprecated)
	case old.Status != memex.Active:
		return false, nil
	}
	old.Status = memex.Superseded
	old.SupersededBy = successor
	return true, nil
}

// Reinstate undoes Retire, and reports whether that changed old. One that was
// since retracted or archived stays so.
func Reinstate(old *memex.Memory, successor memex.ID) bool {
	if old.SupersededBy != successor {
		return false
	}
	switch {
	case old.Status != memex.Superseded:
	case slices.Contains(old.Extras, wasDeprecated):
		old.Status = memex.Deprecated
	default:
		old.Status = memex.Active
	}
	release(old)
	return true
}

// Outlive is Reinstate for a successor that is forgotten or retracted. If another
// memory replaces old too, or has replaced the successor, that one takes its place.
func Outlive(old *memex.Memory, gone memex.Memory, successors []index.Entry) bool {
	if old.SupersededBy != gone.ID {
		return false
	}
	heir := gone.SupersededBy
	if i := slices.IndexFunc(successors, func(e index.Entry) bool { return e.ID != gone.ID }); i >= 0 {
		heir = successors[i].ID
	}
	if heir == "" {
		return Reinstate(old, gone.ID)
	}
	old.SupersededBy = heir
	return true
}

// SetStatus gives m a status by hand. successorLive says whether the memory that superseded it is live.
func SetStatus(m *memex.Memory, to memex.Status, successorLive bool) error {
	revived := m.SupersededBy != "" && (to == memex.Active || to == memex.Deprecated)
	switch {
	case m.Status == memex.Retracted:
		return memex.Errorf(memex.CodeState, "%s is retracted, and that cannot be undone", m.ID).
			WithHint("if it holds after all, save it anew with `open-memex add`")
	case revived && successorLive:
		return memex.Errorf(memex.CodeState, "%s is superseded by %s, which is still live", m.ID, m.SupersededBy).
			WithHint("forget or archive %s first", m.SupersededBy)
	case revived:
		release(m)
	}
	m.Status = to
	return nil
}

func release(m *memex.Memory) {
	m.SupersededBy = ""
	m.Extras = slices.DeleteFunc(slices.Clone(m.Extras), func(e memex.Extra) bool { return e.Key == wasDeprecated.Key })
}
