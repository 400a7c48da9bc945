package importexport

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

// arrival is a record that is ready to be written.
type arrival struct {
	formats.Record
	at memex.Location
	// masked is the content as it will be stored.
	masked string
	// derived is set if the id is ours and not the source's.
	derived    bool
	unreviewed bool
}

// prepare applies the rules of an import to one record. If that is not to be
// written, it counts it and returns false.
func (run *importRun) prepare(r formats.Record, fallback memex.Scope) (arrival, bool) {
	if r.Err == nil && r.Project != "" && !isProject(r.Project, run.req.Project, run.ws.Project.Key, run.ws.Project.Root) {
		run.foreign[r.Project]++
		run.result.Skipped++
		return arrival{}, false
	}
	if r.Scope == "" && slices.Contains(run.personal, r.Path) {
		r.Scope = memex.Personal
	}
	a := arrival{Record: r, at: run.forced}
	err := r.Err
	if err == nil && a.at == "" {
		a.at, err = run.ws.Destination(string(r.Scope), fallback)
	}
	if err == nil {
		err = run.complete(&a)
	}
	if err != nil {
		run.refuse(r.Position, err)
		return arrival{}, false
	}
	here, doubt := run.known.has(a)
	if !here && run.forced == "" {
		doubt = cmp.Or(doubt, r.Doubt)
	}
	if doubt != nil {
		run.report(r.Problem(memex.SeverityWarning, doubt))
	}
	if here {
		run.result.Skipped++
	}
	return a, !here
}

// complete gives a record the id, times and review state that it has here.
func (run *importRun) complete(a *arrival) (err error) {
	m := &a.Memory
	if a.derived = m.ID == ""; a.derived {
		m.ID = memex.NewID() // only so that it validates
	}
	if err := m.Validate(); err != nil {
		return err
	}
	if a.masked, _, err = run.ws.Mask(m.Content); err != nil {
		return err
	}
	if a.derived {
		// From the masked text, or the id would let a weak secret be guessed.
		m.ID = formats.DeriveID(string(a.at.Scope()), memex.Fold(a.masked))
	}
	if m.Fact != nil { // its id must be that of the names as they are stored
		m.Fact.Entity, _, _ = run.ws.Mask(m.Fact.Entity)
		m.Fact.Attribute, _, _ = run.ws.Mask(m.Fact.Attribute)
	}
	if m.ID, err = slotID(*m, a.at.Scope()); err != nil {
		return err
	}
	m.CreatedAt = firstTime(m.CreatedAt, m.UpdatedAt, memex.Timestamp(run.ws.Now()))
	m.UpdatedAt = firstTime(m.UpdatedAt, m.CreatedAt)
	if !run.req.KeepReview || a.at == memex.InPersonal {
		a.unreviewed = dropReview(m) && a.at != memex.InPersonal
	}
	return nil
}

func firstTime(times ...time.Time) time.Time {
	for _, t := range times {
		if !t.IsZero() {
			return t
		}
	}
	return time.Time{}
}

// dropReview makes m a draft, and reports whether it was anything else. What a
// team rejected must not come back to life that way, so it is archived.
func dropReview(m *memex.Memory) bool {
	was := m.ReviewState
	if was == memex.Rejected && (m.Status == memex.Active || m.Status == memex.Deprecated) {
		m.Status = memex.Archived
	}
	m.ReviewState, m.ReviewHistory = memex.Draft, nil
	m.ProposedBy, m.ApprovedBy, m.ApprovedHash, m.ReviewNote = "", "", "", ""
	return was != memex.Draft
}

// slotID returns the id that m must have in scope. A slot under any other id
// would be a second value beside the one that the revision check guards.
func slotID(m memex.Memory, scope memex.Scope) (memex.ID, error) {
	// Every slot's id has the shape of this one.
	prefix, digest, _ := strings.Cut(string(slot.Key{}.ID(scope)), "-")
	rest, ok := strings.CutPrefix(string(m.ID), prefix+"-")
	looksLikeSlot := ok && len(rest) == len(digest) && strings.Trim(rest, "0123456789abcdef") == ""
	switch {
	case m.Fact == nil && looksLikeSlot:
		return "", memex.Errorf(memex.CodeInvalid, "%s is the id of a fact slot, and this is none", m.ID).WithHint("give it another id, or none")
	case m.Fact == nil || m.Fact.State == memex.SlotForgotten: // that has no names left
		return m.ID, nil
	}
	key := slot.Key{Entity: m.Fact.Entity, Attribute: m.Fact.Attribute}
	return key.ID(scope), key.Validate()
}

// isProject reports whether a source's name for a project means the wanted
// one, or else this one. Tools name it by its key, its remote or its folder.
func isProject(name, wanted string, key gitsync.ProjectKey, root string) bool {
	if wanted != "" {
		return strings.EqualFold(name, wanted) || strings.EqualFold(keyName(name), wanted)
	}
	return name == string(key) || strings.EqualFold(name, keyName(string(key))) || strings.EqualFold(name, filepath.Base(root))
}

// keyName returns the readable part of a project key.
func keyName(key string) string {
	name := strings.TrimPrefix(key, "project__")
	if i := strings.LastIndex(name, "__"); i >= 0 && name != key {
		return name[:i]
	}
	return name
}
