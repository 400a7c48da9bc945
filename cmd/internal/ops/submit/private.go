package submit

import (
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/rules"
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
			s.ws.Warn("", "the link from %s to %s is left out, since that memory stays private", m.ID, link.To)
		}
		return private
	})
}

// staysPrivate is false for a live draft, which may follow later, and for one in this request.
func (s *submission) staysPrivate(id memex.ID) bool {
	if id == "" || s.repo.Has(id) || s.requested[id] {
		return false
	}
	if f, err := s.ws.Source(memex.InOutbox).Read(id); err == nil {
		return !rules.Submittable(index.EntryOf(f), s.act.At)
	}
	return s.ws.Source(memex.InPersonal).Has(id)
}
