package submit

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// cutPrivateTies removes the ids that the team could never look up.
func (s *submission) cutPrivateTies(m *memex.Memory) {
	for _, id := range []*memex.ID{&m.DerivedFrom, &m.Supersedes} {
		if s.staysPrivate(*id) {
			*id = ""
		}
	}
	m.Links = slices.DeleteFunc(m.Links, func(link memex.Link) bool {
		private := s.staysPrivate(link.To)
		if private {
			s.tx.Warn("", "the link from %s to %s is left out, since that memory stays private", m.ID, link.To)
		}
		return private
	})
}

// staysPrivate is false for a live draft, which may follow later, and for one in this request.
func (s *submission) staysPrivate(id memex.ID) bool {
	if id == "" || exists(s.place.PathOf(id)) || s.requested[id] {
		return false
	}
	if f, err := s.tx.Place(memex.InOutbox).Read(id); err == nil {
		return !Submittable(index.EntryOf(f), s.act.At)
	}
	return exists(s.tx.Place(memex.InPersonal).PathOf(id))
}

// Submittable reports whether e is a draft that a person may want to submit.
func Submittable(e index.Entry, now time.Time) bool {
	return e.Location == memex.InOutbox && e.Live(now) && e.Slot == "" && e.Type != memex.TypeDigest
}

// withdrawn reports whether f is a draft that was retired before any team saw it.
func withdrawn(f memex.File, now time.Time) bool {
	return f.Fact == nil && f.ProposedBy == "" && !f.Standing() && !store.Waiting(index.EntryOf(f), now)
}

func errWithdrawn(f memex.File) error {
	err := memex.Errorf(memex.CodeState, "the draft %s is %s, so it stays private", f.ID, f.Status)
	switch {
	case f.SupersededBy != "":
		return err.WithHint("open-memex submit %s", f.SupersededBy)
	case f.Status == memex.Retracted:
		return err.WithHint("if it holds after all, save it anew with `open-memex add`")
	}
	return err.WithHint("open-memex status %s active", f.ID)
}
