package importexport

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/formats"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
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
	// words are kept only to compare it with earlier imports.
	words passageWords
}

// prepare applies the rules of an import to one record. If that is not to be
// written, it counts it and returns false.
func (run *importRun) prepare(ctx context.Context, r formats.Record, fallback memex.Scope) (arrival, bool) {
	if r.Err == nil && r.Project != "" && !isProject(r.Project, run.req.Project, run.ws.Project.Key, run.ws.Project.Root) {
		run.foreign[r.Project]++
		run.result.Skipped++
		return arrival{}, false
	}
	a, err := run.arrivalOf(r, fallback)
	if err == nil && a.Quotes != "" {
		err = run.earlier.meet(a)
	}
	if err != nil {
		run.refuse(r.Position, err)
		return arrival{}, false
	}
	here, doubt := run.known.has(a)
	switch id := a.Memory.ID; {
	case here && run.earlier.wasRetired(a):
		run.retired = append(run.retired, string(id))
	case here, len(run.earlier.bare[id]) > 0:
		here = true
	case !run.req.Restore && run.earlier.wasForgotten(ctx, a):
		here = true
		run.forgotten = append(run.forgotten, fmt.Sprintf("%s:%d", display(run.ws, r.Path), max(1, r.Line)))
	case run.forced == "":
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

// arrivalOf decides where a record goes, and completes it.
func (run *importRun) arrivalOf(r formats.Record, fallback memex.Scope) (a arrival, err error) {
	if r.Scope == "" && slices.ContainsFunc(run.personal, func(place string) bool { return formats.Within(place, r.Path) }) {
		r.Scope = memex.Personal
	}
	if r.Successor != "" && r.Successor != r.Number {
		r.Memory.SupersededBy = run.decisions[[2]string{filepath.Dir(r.Path), r.Successor}]
	}
	a, err = arrival{Record: r, at: run.forced}, r.Err
	if err == nil && a.at == "" {
		a.at, err = run.ws.Access.Destination(string(r.Scope), fallback)
	}
	if err == nil {
		err = run.complete(&a)
	}
	return a, err
}

// numberDecisions notes the ids by which one decision record of source can name another.
func (run *importRun) numberDecisions(source *formats.Source, fallback memex.Scope) {
	run.decisions = map[[2]string]memex.ID{}
	if !slices.Contains(source.Formats, formats.Markdown) {
		return
	}
	for i := range source.Len() {
		if r := source.Record(i); r.Number != "" {
			if a, err := run.arrivalOf(r, fallback); err == nil {
				run.decisions[[2]string{filepath.Dir(r.Path), r.Number}] = a.Memory.ID
			}
		}
	}
}

// derivedID is the id of a text that comes without one. It is of the masked
// text, or the id would let a weak secret be guessed.
func derivedID(scope memex.Scope, masked string, appliesTo []string) memex.ID {
	return formats.DeriveID(append([]string{string(scope), memex.Fold(masked)}, appliesTo...)...)
}

// complete gives a record the id, times and review state that it has here.
func (run *importRun) complete(a *arrival) (err error) {
	m := &a.Memory
	a.derived = m.ID == ""
	if a.derived {
		m.ID = memex.NewID() // only so that it validates
	}
	if err := cmp.Or(m.Validate(), m.ID.Portable()); err != nil {
		return err
	}
	if a.masked, _, err = run.ws.Mask(m.Content); err != nil {
		return err
	}
	if a.derived {
		m.ID = derivedID(a.at.Scope(), a.masked, m.AppliesTo)
	}
	if m.Fact != nil { // its id must be that of the names as they are stored
		m.Fact.Entity, _, _ = run.ws.Mask(m.Fact.Entity)
		m.Fact.Attribute, _, _ = run.ws.Mask(m.Fact.Attribute)
	}
	if m.ID, err = rules.SlotID(*m, a.at.Scope()); err != nil {
		return err
	}
	m.CreatedAt = rules.FirstTime(m.CreatedAt, m.UpdatedAt, memex.Timestamp(run.ws.Now()))
	m.UpdatedAt = rules.FirstTime(m.UpdatedAt, m.CreatedAt)
	if !run.req.KeepReview || source.Of(a.at).Personal {
		a.unreviewed = rules.DropReview(m) && !source.Of(a.at).Personal
	}
	return nil
}

// isProject reports whether a source's name for a project means the wanted
// one, or else this one. Tools name it by its key, its remote or its folder.
func isProject(name, wanted string, key gitsync.ProjectKey, root string) bool {
	if wanted != "" {
		return strings.EqualFold(name, wanted) || strings.EqualFold(rules.KeyName(name), wanted)
	}
	return name == string(key) || strings.EqualFold(name, rules.KeyName(string(key))) || strings.EqualFold(name, filepath.Base(root))
}
